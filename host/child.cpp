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
void become(char* const* arguments, int input, int output, pid_t parent, const sigset_t& mask) {
  restore_for_child();
  prctl(PR_SET_PDEATHSIG, SIGTERM);  // This alone covers SIGKILL. But a set-user-ID program, such as sudo, loses it.
  if (getppid() != parent || dup2(input, STDIN_FILENO) < 0 || dup2(output, STDOUT_FILENO) < 0) { return; }
  pthread_sigmask(SIG_SETMASK, &mask, nullptr);
  execvp(arguments[0], arguments);
}

}  // namespace

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

Child::Child(std::vector<std::string> command, int input, int output) : name_{input_name(command.front())} {
  Pipe failure{name_};  // It closes unused if the program starts.
  const std::vector<char*> arguments = pointers_to(command);

  // With SIGCHLD ignored, as our parent may have left it, the exit status would be thrown away.
  const struct sigaction by_default{};
  sigaction(SIGCHLD, &by_default, nullptr);

  const pid_t parent = getpid();
  {
    const SignalsDeferred deferred;
    process_ = fork();
    if (process_ < 0) { throw system_failure(name_, "run"); }
    if (process_ == 0) {
      become(arguments.data(), input, output, parent, deferred.mask_before());
      const int code = errno;
      std::ignore = write(failure.writing.get(), &code, sizeof code);
      _exit(127);
    }
    ending_.emplace(UndoOnSignal::EndChild{process_});
  }

  failure.writing.close();
  int code = 0;
  if (uninterrupted([&] { return ::read(failure.reading.get(), &code, sizeof code); }) > 0) {
    throw system_failure(name_, "run", code);
  }
}

Child::~Child() {
  if (ending_) { ending_->undo(); }
}

std::optional<std::string> Child::wait() {
  if (ending_) {
    const pid_t waited = uninterrupted([&] { return waitpid(process_, &status_, 0); });
    ending_.reset();
    if (waited < 0) { throw system_failure(name_, "wait for"); }
  }
  if (status_ == 0) { return std::nullopt; }
  return WIFSIGNALED(status_) ? fmt::format("was killed by signal {}", WTERMSIG(status_))
                              : fmt::format("failed with status {}", WEXITSTATUS(status_));
}

std::optional<unsigned> Child::exit_status() const {
  return WIFEXITED(status_) ? std::optional{static_cast<unsigned>(WEXITSTATUS(status_))} : std::nullopt;
}

ChildOutput::ChildOutput(std::vector<std::string> command, std::string consequence, int input)
    : consequence_{std::move(consequence)},
      ends_{input_name(command.front())},
      child_{std::move(command), input, ends_.writing.get()},
      pipe_{std::move(ends_.reading), child_.name()} {
  ends_.writing.close();
}

std::size_t ChildOutput::read_scattered(std::span<const Bytes> parts) {
  const std::size_t got = pipe_.read_scattered(parts);
  const std::optional<std::string> fate = got == 0 ? child_.wait() : std::nullopt;
  if (fate && std::ranges::count(accepted_, child_.exit_status()) == 0) {
    throw Error{Reason::io, fmt::format("it {}, so {}", *fate, consequence_), child_.name()};
  }
  return got;
}

}  // namespace mdpc::internal
