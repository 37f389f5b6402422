// For tests of the bugs that stop the program.
#pragma once

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>
#include <tuple>

#include "tests/unit/catch2.hpp"

namespace mdpc::internal::test {

/// Runs the operation in a child process.
inline bool traps(const std::function<bool()>& operation) {
  const pid_t child = fork();
  if (child == 0) {
    const rlimit no_core_dump{};
    setrlimit(RLIMIT_CORE, &no_core_dump);
    std::ignore = std::signal(SIGILL, SIG_DFL);  // Catch2 would report it.
    _exit(operation() ? 0 : 1);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  return WIFSIGNALED(status) && (WTERMSIG(status) == SIGILL || WTERMSIG(status) == SIGTRAP);
}

}  // namespace mdpc::internal::test
