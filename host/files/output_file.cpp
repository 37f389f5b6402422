#include "host/files/output_file.hpp"

#include <poll.h>

#include <climits>

#include "host/files/transfer.hpp"
#include "host/text.hpp"

namespace mdpc::internal {
namespace {

std::optional<int> own_descriptor_at(const std::filesystem::path& link) {
  std::error_code unknown;
  if (!std::filesystem::equivalent(link.parent_path(), "/proc/self/fd", unknown)) { return std::nullopt; }
  const std::optional<std::uint64_t> number = number_in(link.filename().string(), 0, INT_MAX);
  return number ? static_cast<int>(*number) : -1;
}

void follow_links(Destination& to) {
  for (int hops = 0; hops < 40; ++hops) {
    std::error_code not_a_link;
    const std::filesystem::path target = std::filesystem::read_symlink(to.path, not_a_link);
    if (not_a_link) { return; }
    to.descriptor = own_descriptor_at(to.path);
    if (to.descriptor) { return; }
    to.path = to.path.parent_path() / target;
  }
  throw system_failure(to.name, "create", ELOOP);
}

mode_t mode_for(OutputFile::Readers readers, const std::optional<FileStatus>& replaced) {
  if (readers == OutputFile::Readers::owner) { return private_mode; }
  if (replaced) { return replaced->st_mode & 0666; }
  const mode_t mask = umask(0077);
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

Destination::Destination(const std::string& given)
    : given_path{given}, name{given == "-" ? "standard output" : printable(given)}, path{given} {
  if (given.empty()) { throw Error{Reason::usage, "the output's name is empty"}; }
  if (given == "-") {
    path = "/proc/self/fd/1";
    descriptor = STDOUT_FILENO;
  } else {
    follow_links(*this);
  }

  // The kernel follows the links again here, so its own rules against planted links apply.
  existing = descriptor ? status_of(*descriptor) : status_of(given);
  if (!existing && errno != ENOENT) { throw system_failure(name, "create"); }
  if (existing ? existing->is_directory() : !path.has_filename()) { throw is_a_directory(name); }
}

bool Destination::appends() const {
  return descriptor && existing &&
         ((fcntl(*descriptor, F_GETFL) & O_APPEND) != 0 || lseek(*descriptor, 0, SEEK_CUR) == existing->st_size);
}

const std::filesystem::path& Destination::place() const {
  if (!place_) { place_ = descriptor || (existing && !existing->is_regular()) ? "" : future_real_path(path); }
  return *place_;
}

void change_mode(const Destination& file, mode_t mode) {
  const Descriptor opened = open_at(AT_FDCWD, file.path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  if (status_of(opened.get()).value_or(FileStatus{}).shares_contents(file.existing.value_or(FileStatus{}))) {
    fchmod(opened.get(), mode);
  }
}

OutputFile::OutputFile(const Destination& to, Readers readers, bool replace) : name_{to.name}, place_{to.place()} {
  if (to.descriptor) {
    open_in_place(Descriptor{fcntl(*to.descriptor, F_DUPFD_CLOEXEC, 0)});
  } else if (to.existing && !to.existing->is_regular()) {
    open_in_place(open_at(AT_FDCWD, to.given_path.c_str(), O_WRONLY | O_NOCTTY));
  } else {
    staged_.emplace(to.path, name_, mode_for(readers, to.existing), replace);
  }
}

void OutputFile::open_in_place(Descriptor file) {
  if (!file.is_open() || fstat(file.get(), &in_place_status_) != 0) { throw system_failure(name_, "open"); }
  enlarge_pipe(file.get(), in_place_status_);
  in_place_ = std::move(file);
}

bool OutputFile::is_terminal() const { return isatty(in_place_.get()) == 1; }

bool OutputFile::has_lost_reader() const {
  pollfd watched{in_place_.get(), 0, 0};
  return poll(&watched, 1, 0) == 1 && (watched.revents & (POLLERR | POLLHUP)) != 0;
}

bool OutputFile::make_private() {
  if (staged_) { return !staged_->others_can_read(); }
  if (!in_place_status_.is_regular()) { return true; }
  fchmod(in_place_.get(), private_mode);
  return !status_of(in_place_.get()).value_or(FileStatus{}).others_can_read();
}

void OutputFile::write_gathered(std::span<const ByteView> parts) {
  staged_ ? staged_->write(parts) : write_all(in_place_.get(), parts, name_);
}

void OutputFile::prepare() {
  if (staged_) { staged_->prepare(); }
}

void OutputFile::claim_name() {
  if (staged_) { staged_->claim_name(); }
}

void OutputFile::commit() {
  if (staged_) { return staged_->commit(); }
  if ((in_place_status_.is_block_device() && fsync(in_place_.get()) != 0) || !in_place_.close()) {
    throw system_failure(name_, "write");
  }
}

}  // namespace mdpc::internal
