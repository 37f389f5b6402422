#include "host/child.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <tuple>

namespace mdpc::internal {
namespace {

/// In a new child. It returns only if it fails.
void become(char* const* arguments, int output, pid_t parent, const sigset_t& mask) {
  restore_for_child();
  prctl(PR_SET_PDEATHSIG, SIGTERM);  // This alone covers SIGKILL. But a set-user-ID program, such as sudo, loses it.
  if (getppid() != parent || dup2(output, STDOUT_FILENO) < 0) { return; }
  pthread_sigmask(SIG_SETMASK, &mask, nullptr);
  execvp(arguments[0], arguments);
}

}  // namespace

Descriptor ChildOutput::start(std::vector<std::string>& command) {
  const std::string name = input_name(command.front());
  Pipe output{name};
  Pipe failure{name};  // It closes unused if the program starts.
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });

  // With SIGCHLD ignored, as our parent may have left it, the exit status would be thrown away.
  const struct sigaction by_default{};
  sigaction(SIGCHLD, &by_default, nullptr);

  const pid_t parent = getpid();
  {
    const SignalsDeferred deferred;
    const pid_t child = fork();
    if (child < 0) { throw system_failure(name, "run"); }
    if (child == 0) {
      become(arguments.data(), output.writing.get(), parent, deferred.mask_before());
      const int code = errno;
      std::ignore = write(failure.writing.get(), &code, sizeof code);
      _exit(127);
    }
    child_ = child;
    ending_.emplace(UndoOnSignal::EndChild{child});
  }

  failure.writing.close();
  int code = 0;
  if (uninterrupted([&] { return ::read(failure.reading.get(), &code, sizeof code); }) > 0) {
    throw system_failure(name, "run", code);
  }
  return std::move(output.reading);
}

ChildOutput::ChildOutput(std::vector<std::string> command) : pipe_{start(command), input_name(command.front())} {}

ChildOutput::~ChildOutput() {
  if (ending_) { ending_->undo(); }
}

std::size_t ChildOutput::read_scattered(std::span<const Bytes> parts) {
  const std::size_t got = pipe_.read_scattered(parts);
  if (got != 0 || !ending_) { return got; }
  int status = 0;
  const pid_t waited = uninterrupted([&] { return waitpid(child_, &status, 0); });
  ending_.reset();
  if (waited < 0) { throw system_failure(pipe_.name(), "wait for"); }
  if (status == 0) { return 0; }
  const std::string fate = WIFSIGNALED(status) ? fmt::format("it was killed by signal {}", WTERMSIG(status))
                                               : fmt::format("it failed with status {}", WEXITSTATUS(status));
  throw Error{Reason::io, fate + ", so the ciphertext was not finished", pipe_.name()};
}

}  // namespace mdpc::internal
