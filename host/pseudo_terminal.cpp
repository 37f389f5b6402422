#include "host/pseudo_terminal.hpp"

#include <poll.h>

#include <cstdlib>
#include <tuple>

#include "host/files/status.hpp"
#include "host/text.hpp"

namespace mdpc::internal {

PseudoTerminal::PseudoTerminal(std::string link)
    : link_{std::move(link)}, master_{posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)} {
  std::array<char, 64> path{};
  if (!master_.is_open() || unlockpt(master_.get()) != 0 || ptsname_r(master_.get(), path.data(), path.size()) != 0) {
    throw system_failure("a pseudo-terminal", "open");
  }
  slave_ = open_at(AT_FDCWD, path.data(), O_RDWR | O_NOCTTY);

  // Only a link that a killed process left behind is replaced.
  std::error_code no_link;
  const std::filesystem::path old = std::filesystem::read_symlink(link_, no_link);
  if (old.parent_path() == "/dev/pts" && (old == path.data() || file_is_missing(old))) { unlink(link_.c_str()); }
  if (symlink(path.data(), link_.c_str()) != 0) { throw system_failure(printable(link_), "create"); }
  removal_.emplace(UndoOnSignal::RemoveFile{AT_FDCWD, link_.c_str()});
}

std::size_t PseudoTerminal::read(Bytes out) {
  pollfd line{master_.get(), POLLIN, 0};
  poll(&line, 1, -1);
  const ssize_t got = ::read(master_.get(), out.data(), out.size());
  if (got < 0 && errno != EAGAIN && errno != EINTR) { throw system_failure("the pseudo-terminal", "read"); }
  return got < 0 ? 0 : static_cast<std::size_t>(got);
}

void PseudoTerminal::write(ByteView bytes) { std::ignore = ::write(master_.get(), bytes.data(), bytes.size()); }

}  // namespace mdpc::internal
