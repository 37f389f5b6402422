// File descriptors, and the errors of system calls.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <string>
#include <system_error>
#include <utility>

#include "host/error.hpp"

namespace mdpc::internal {

/// "NAME: cannot VERB it: the cause in errno". `name` is already printable.
inline Error system_failure(const std::string& name, const char* verb, int code = errno) {
  return {Reason::io, fmt::format("cannot {} it: {}", verb, std::generic_category().message(code)), name};
}

inline Error is_a_directory(const std::string& name) { return {Reason::is_directory, "it is a directory", name}; }

/// Repeats a system call for as long as signals interrupt it.
template <typename Call>
auto uninterrupted(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) { result = call(); }
  return result;
}

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_{fd} {}
  Descriptor(Descriptor&& other) noexcept : fd_{std::exchange(other.fd_, -1)} {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();  ///< It leaves errno as it is.

  bool is_open() const { return fd_ >= 0; }
  int get() const { return fd_; }

  /// False, with errno set, if earlier writes have turned out to fail. Linux frees the descriptor in any case.
  bool close();

 private:
  int fd_ = -1;
};

/// Neither end is inherited by a program that we start.
struct Pipe {
  /// `purpose` is for the error.
  explicit Pipe(const std::string& purpose);

  Descriptor reading;
  Descriptor writing;
};

/// For files that only their owner may read or write.
inline constexpr mode_t private_mode = 0600;

/// openat, for a descriptor that no child inherits. After a failure it is not open, and errno says why.
Descriptor open_at(int directory, const char* path, int flags, mode_t mode = 0);

/// Waits for one of poll's events, or for an error. False once the deadline has passed.
bool wait_until_ready(int fd, short event, std::chrono::steady_clock::time_point deadline);

}  // namespace mdpc::internal
