#include "host/files/input_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mount.h>

#include "host/files/transfer.hpp"
#include "host/text.hpp"

namespace mdpc::internal {
namespace {

Descriptor open_input(const std::string& path) {
  Descriptor file = path == "-" ? Descriptor{fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)}
                                : open_at(AT_FDCWD, path.c_str(), O_RDONLY | O_NOCTTY);
  if (const int code = errno; !file.is_open()) { throw system_failure(input_name(path), "open", code); }
  return file;
}

}  // namespace

std::string input_name(const std::string& path) {
  if (path.empty()) { return "''"; }
  return path == "-" ? "standard input" : printable(path);
}

Descriptor open_plain_file(const std::string& path) {
  Descriptor file = open_at(AT_FDCWD, path.c_str(), O_RDONLY | O_NOCTTY | O_NOFOLLOW | O_NONBLOCK);
  const int code = errno;
  if (!file.is_open() && code != ELOOP) { throw system_failure(input_name(path), "open", code); }
  if (!status_of(file.get()).value_or(FileStatus{}).is_regular()) {
    throw Error{Reason::changed_meanwhile, "it is no longer a plain file", input_name(path)};
  }
  return file;
}

InputFile::InputFile(const std::string& path) : InputFile{open_input(path), input_name(path)} {}

InputFile::InputFile(Descriptor file, std::string name) : name_{std::move(name)}, file_{std::move(file)} {
  if (fstat(file_.get(), &status_) != 0) { throw system_failure(name_, "open"); }
  if (status_.is_directory()) { throw is_a_directory(name_); }
  if (!status_.is_regular() && !status_.is_block_device()) {
    interruption_ = Descriptor{eventfd(0, EFD_CLOEXEC)};
    if (!interruption_.is_open()) { throw system_failure(name_, "open"); }
    enlarge_pipe(file_.get(), status_);
  }
}

bool InputFile::is_terminal() const { return isatty(file_.get()) == 1; }

std::size_t InputFile::glimpse(Bytes out) {
  ssize_t got = 0;
  if (status_.is_regular()) {
    got = pread(file_.get(), out.data(), out.size(), lseek(file_.get(), 0, SEEK_CUR));
  } else if (status_.is_pipe() && poll_input(100)) {
    const Pipe copy{name_};
    if (tee(file_.get(), copy.writing.get(), out.size(), SPLICE_F_NONBLOCK) > 0) {
      got = ::read(copy.reading.get(), out.data(), out.size());
    }
  }
  return static_cast<std::size_t>(std::max<ssize_t>(got, 0));
}

// rclone gives a fresh file a later time when it is first read, and the earlier one again once it has uploaded it.
// So the watch starts after a read, and only counts a change whose time is later.

void InputFile::watch_for_changes() {
  if (!status_.is_regular() || status_.size() == 0) { return; }
  SecretBytes first(1);
  glimpse(first);
  status_ = status_of(file_.get()).value_or(status_);
}

std::optional<std::string_view> InputFile::change() const {
  const FileStatus now = status_.is_regular() ? status_of(file_.get()).value_or(status_) : status_;
  if (now.size() != status_.size()) { return now.size() < status_.size() ? "shrank" : "grew"; }
  if (now.modified() != status_.modified() && now.changed() > status_.changed()) { return "changed"; }
  return std::nullopt;
}

void InputFile::count_taken(std::uint64_t bytes) {
  bytes_taken_ += bytes;
  observer_(bytes);
}

bool InputFile::poll_input(int milliseconds) {
  std::array<pollfd, 2> watched{{{file_.get(), POLLIN, 0}, {interruption_.get(), POLLIN, 0}}};
  if (uninterrupted([&] { return poll(watched.data(), watched.size(), milliseconds); }) < 0) {
    throw system_failure(name_, "read");
  }
  if (watched[1].revents != 0) { throw system_failure(name_, "read", ECANCELED); }
  return watched[0].revents != 0;
}

bool InputFile::ready() {
  known_ready_ = known_ready_ || !interruption_.is_open() || poll_input(0);
  return known_ready_;
}

std::size_t InputFile::read_scattered(std::span<const Bytes> parts) {
  const IoVectors vectors{parts};
  while (true) {
    if (!std::exchange(known_ready_, false) && interruption_.is_open()) { poll_input(-1); }
    const ssize_t got = readv(file_.get(), vectors.data(), vectors.count());
    if (got >= 0) {
      count_taken(static_cast<std::uint64_t>(got));
      return static_cast<std::size_t>(got);
    }
    if (errno != EINTR && errno != EAGAIN) { throw system_failure(name_, "read"); }
  }
}

std::optional<std::uint64_t> InputFile::bytes_left() {
  std::uint64_t size = status_.size();
  const bool has_size =
      status_.is_regular() || (status_.is_block_device() && ioctl(file_.get(), BLKGETSIZE64, &size) == 0);
  if (!has_size) { return std::nullopt; }
  const off_t position = lseek(file_.get(), 0, SEEK_CUR);
  if (position < 0 || std::cmp_greater(position, size)) { return std::nullopt; }
  return size - static_cast<std::uint64_t>(position);
}

void InputFile::rewind() {
  if (lseek(file_.get(), 0, SEEK_SET) != 0) { throw system_failure(name_, "read"); }
  bytes_taken_ = 0;
}

void InputFile::jump(std::uint64_t count) {
  if (lseek(file_.get(), static_cast<off_t>(count), SEEK_CUR) < 0) { throw system_failure(name_, "read"); }
  count_taken(count);
}

void InputFile::interrupt() {
  if (interruption_.is_open()) { eventfd_write(interruption_.get(), 1); }
}

}  // namespace mdpc::internal
