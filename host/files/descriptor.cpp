#include "host/files/descriptor.hpp"

#include <array>

namespace mdpc::internal {

Descriptor::~Descriptor() {
  const int code = errno;
  if (is_open()) { close(); }
  errno = code;
}

bool Descriptor::close() {
  const bool closed = ::close(fd_) == 0 || errno == EINTR;
  fd_ = -1;  // Not sooner, or a signal's handler would take a file that is still open for closed.
  return closed;
}

Pipe::Pipe(const std::string& purpose) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) { throw system_failure(purpose, "make a pipe for"); }
  reading = Descriptor{ends[0]};
  writing = Descriptor{ends[1]};
}

Descriptor open_at(int directory, const char* path, int flags, mode_t mode) {
  return Descriptor{uninterrupted([&] { return openat(directory, path, flags | O_CLOEXEC, mode); })};
}

}  // namespace mdpc::internal
