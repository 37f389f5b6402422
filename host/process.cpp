#include "host/process.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <tuple>

#include "host/error.hpp"

namespace mdpc::internal {
namespace {

std::array<std::atomic<const UndoOnSignal*>, UndoOnSignal::most_at_once> pending_undos{};
std::terminate_handler usual_terminate = nullptr;
rlimit inherited_core_limit{};

constexpr std::array fatal_signals{SIGHUP,  SIGINT,    SIGQUIT, SIGILL,  SIGTRAP, SIGABRT, SIGBUS,
                                   SIGFPE,  SIGUSR1,   SIGSEGV, SIGUSR2, SIGPIPE, SIGALRM, SIGTERM,
                                   SIGXCPU, SIGVTALRM, SIGPROF, SIGIO,   SIGPWR,  SIGSYS,  SIGSTKFLT};

std::atomic<bool> are_keys_for_child{false};
std::atomic<bool> is_out_of_memory{false};

bool replace_undo(const UndoOnSignal* from, const UndoOnSignal* to) {
  for (auto& slot : pending_undos) {
    const UndoOnSignal* expected = from;
    if (slot.compare_exchange_strong(expected, to)) { return true; }
  }
  return false;
}

void set_action(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

void on_fatal_signal(int signal, siginfo_t* details, void* /*context*/) {
  if (is_out_of_memory && syscall(SYS_gettid) == getpid()) { die_out_of_memory(); }
  const bool is_key = (signal == SIGINT || signal == SIGQUIT) && details->si_code == SI_KERNEL;
  if (!is_key || !are_keys_for_child) { die_by_signal(signal); }
}

/// Calls `visit` with each signal that would end the process, and its present action.
template <typename Visit>
void for_each_fatal_signal(Visit visit) {
  const auto with_action = [&](int signal) {
    struct sigaction present{};
    sigaction(signal, nullptr, &present);
    visit(signal, present);
  };
  std::ranges::for_each(fatal_signals, with_action);
  for (int signal = SIGRTMIN; signal <= SIGRTMAX; ++signal) { with_action(signal); }
}

/// This runs in a signal's handler, where readdir, which allocates, must not.
bool remove_tree(int parent, const char* name, int depth) {
  if (unlinkat(parent, name, 0) == 0 || errno == ENOENT) { return true; }
  if (errno != EISDIR || depth == 0) { return false; }
  fchmodat(parent, name, 0700, 0);
  Descriptor directory = open_at(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  alignas(dirent) std::array<char, 1024> entries{};
  for (long size = 0; (size = syscall(SYS_getdents64, directory.get(), entries.data(), entries.size())) > 0;) {
    for (const char* at = entries.data(); at < entries.data() + size;) {
      const char* const entry = at + offsetof(dirent, d_name);
      if (entry != std::string_view{"."} && entry != std::string_view{".."}) {
        remove_tree(directory.get(), entry, depth - 1);
      }
      decltype(dirent::d_reclen) length = 0;
      std::memcpy(&length, at + offsetof(dirent, d_reclen), sizeof length);
      at += length;
    }
  }
  directory.close();
  return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

void undo_all() {
  for (const auto& slot : pending_undos) {
    if (const UndoOnSignal* pending = slot.load()) { pending->undo(); }
  }
}

/// Libraries allocate in functions that may not throw. Running out there is no crash.
[[noreturn]] void end_if_out_of_memory() {
  try {
    if (std::current_exception()) { throw; }
  } catch (const std::bad_alloc&) { die_out_of_memory(); } catch (...) {
    usual_terminate();
  }
  usual_terminate();
  std::abort();
}

}  // namespace

void prepare_process() {
  usual_terminate = std::set_terminate(end_if_out_of_memory);
  getrlimit(RLIMIT_CORE, &inherited_core_limit);
  const rlimit no_core{0, inherited_core_limit.rlim_max};
  setrlimit(RLIMIT_CORE, &no_core);
  prctl(PR_SET_DUMPABLE, 0);  // The limit alone does not stop a dump that is piped to a program.

  // Otherwise a file would get that number, and messages would be written into it. Opened the wrong way round, the
  // descriptor still fails when it is used.
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(fd, F_GETFD) < 0) { open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY); }
  }

  for_each_fatal_signal([](int signal, struct sigaction action) {
    if (action.sa_handler != SIG_DFL) { return; }  // nohup's choice stands.
    action.sa_sigaction = on_fatal_signal;
    action.sa_flags = SA_SIGINFO;
    sigfillset(&action.sa_mask);
    sigaction(signal, &action, nullptr);
  });
  set_action(SIGXFSZ, SIG_IGN);  // A file size limit then shows as a failed write, like a full disk.
}

void forbid_core_dumps_for_good() {
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
}

void restore_for_child() {
  setrlimit(RLIMIT_CORE, &inherited_core_limit);  // It stays undumpable for as long as it has our memory.
  for_each_fatal_signal([](int signal, const struct sigaction& action) {
    if (action.sa_sigaction == on_fatal_signal) { set_action(signal, SIG_DFL); }
  });
  set_action(SIGXFSZ, SIG_DFL);
}

void die_by_signal(int signal) {
  undo_all();
  set_action(signal, SIG_DFL);
  sigset_t only{};
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::ignore = raise(signal);  // To this thread: another might take it only after the next line.
  _exit(128 + signal);          // A container's first process cannot signal itself to death.
}

void die_out_of_memory() {
  // The main thread may be making more to undo, so it is asked to do this itself, unless it defers signals for long.
  if (syscall(SYS_gettid) != getpid()) {
    is_out_of_memory = true;
    syscall(SYS_tgkill, getpid(), getpid(), SIGABRT);
    sleep(3);
  }
  undo_all();
  constexpr std::string_view message = "mdpc: out of memory\n";
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
  _exit(static_cast<int>(Failure::io));
}

std::optional<std::string> environment(const char* name) {
  const std::string_view value = secret_in_environment(name);
  return value.empty() ? std::nullopt : std::optional<std::string>{value};
}

void unset_in_environment(const char* name) { unsetenv(name); }

bool is_empty_in_environment(const char* name) {
  return std::getenv(name) != nullptr && secret_in_environment(name).empty();
}

std::string_view secret_in_environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

UndoOnSignal::UndoOnSignal(Action action) : action_{action} {
  if (!replace_undo(nullptr, this)) { throw std::logic_error{"too many things to undo on a signal"}; }
}

UndoOnSignal::~UndoOnSignal() { replace_undo(this, nullptr); }

// NOLINTNEXTLINE(bugprone-exception-escape): the variant always has a value.
void UndoOnSignal::undo() const noexcept {
  std::visit([](const auto& action) { action(); }, action_);
}

void UndoOnSignal::RemoveFile::operator()() const {
  // Another thread may still be writing. This closes the file, keeps its number taken, and makes those writes fail.
  if (file != nullptr && file->is_open()) { dup2(directory, file->get()); }
  unlinkat(directory, name, 0);
}

// A program that is being ended may still add a file, as editors do to save their user's work.
void UndoOnSignal::RemoveTree::operator()() const {
  constexpr int deepest = 64;
  for (int tries = 0; tries < 100 && !remove_tree(AT_FDCWD, path, deepest); ++tries) {}
}

void UndoOnSignal::RestoreTerminal::operator()() const {
  tcflush(terminal, TCIFLUSH);  // Half a passphrase must not be left for the shell to read.
  tcsetattr(terminal, TCSANOW, settings);
}

// A process group of its own would cut the child off from the terminal, so its descendants are looked up instead.
void UndoOnSignal::EndChild::operator()() const {
  std::array<char, 64> path{};
  fmt::format_to_n(path.data(), path.size() - 1, "/proc/{0}/task/{0}/children", child);  // This allocates nothing.
  std::array<char, 512> list{};
  const Descriptor children = open_at(AT_FDCWD, path.data(), O_RDONLY);
  const char* const end = list.data() + std::max<ssize_t>(read(children.get(), list.data(), list.size()), 0);
  kill(child, SIGTERM);  // It goes first, or a shell would start its next command.
  // Each number ends in a space, unless it was cut off.
  for (const char* at = list.data(); std::find(at, end, ' ') != end; at = std::find(at, end, ' ') + 1) {
    if (pid_t next = 0; std::from_chars(at, end, next).ec == std::errc{} && next > 1) { EndChild{next}(); }
  }
}

KeysLeftToChild::KeysLeftToChild() { are_keys_for_child = true; }

KeysLeftToChild::~KeysLeftToChild() { are_keys_for_child = false; }

SignalsDeferred::SignalsDeferred() {
  sigset_t all{};
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before_);
}

SignalsDeferred::~SignalsDeferred() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

}  // namespace mdpc::internal
