#include "host/files/descriptor.hpp"

#include <poll.h>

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

bool wait_until_ready(int fd, short event, std::chrono::steady_clock::time_point deadline) {
  pollfd watched{fd, event, 0};
  return uninterrupted([&] {
           const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
           return left.count() > 0 ? poll(&watched, 1, static_cast<int>(left.count())) : 0;
         }) > 0;
}

}  // namespace mdpc::internal
