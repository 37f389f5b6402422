// The state of the process as a whole: core dumps, standard descriptors, and what must happen if a signal ends it.
#pragma once

#include <termios.h>

#include <csignal>
#include <optional>
#include <string>
#include <variant>

#include "host/files/descriptor.hpp"

namespace mdpc::internal {

/// Forbids core dumps, occupies any closed standard descriptor, and installs the handlers for signals and
/// std::terminate.
void prepare_process();

/// Lowers the hard limit on core dumps too. No child could raise that again, so this is for a run that starts none.
void forbid_core_dumps_for_good();

/// For a new child: puts back the limit and the signal actions that `prepare_process` changed.
void restore_for_child();

/// Does what all living `UndoOnSignal`s ask, and then lets the signal end the process.
[[noreturn]] void die_by_signal(int signal);

/// Does the same, says so, and exits with status 1. For where no exception can be thrown.
[[noreturn]] void die_out_of_memory();

/// An environment variable, unless it is unset or empty.
std::optional<std::string> environment(const char* name);

bool is_empty_in_environment(const char* name);  ///< Rather than unset.

/// Only while there is one thread.
void unset_in_environment(const char* name);

/// A variable without a copy, for a secret. It is empty if the variable is unset.
std::string_view secret_in_environment(const char* name);

/// While one of these lives, a fatal signal first does one of four things. It borrows what they point to.
class UndoOnSignal {
 public:
  struct RemoveFile {
    int directory;
    const char* name;
    const Descriptor* file = nullptr;  ///< If it is open, it is closed first.

    void operator()() const;
  };
  /// A directory, with all that it holds. No link is followed.
  struct RemoveTree {
    const char* path;

    void operator()() const;
  };
  struct RestoreTerminal {
    int terminal;
    const termios* settings;

    void operator()() const;
  };
  /// With SIGTERM, and its descendants too.
  struct EndChild {
    pid_t child;

    void operator()() const;
  };
  using Action = std::variant<RemoveFile, RemoveTree, RestoreTerminal, EndChild>;

  static constexpr std::size_t most_at_once = 64;

  explicit UndoOnSignal(Action action);
  UndoOnSignal(const UndoOnSignal&) = delete;
  UndoOnSignal& operator=(const UndoOnSignal&) = delete;
  ~UndoOnSignal();

  void undo() const noexcept;

 private:
  Action action_;
};

/// While this lives, Ctrl-C and Ctrl-\ are only for a child, such as an editor, which may have its own use for them.
/// The same signals from another program still end this one.
class KeysLeftToChild {
 public:
  KeysLeftToChild();
  KeysLeftToChild(const KeysLeftToChild&) = delete;
  KeysLeftToChild& operator=(const KeysLeftToChild&) = delete;
  ~KeysLeftToChild();
};

/// Holds signals back, for steps that must not be parted.
class SignalsDeferred {
 public:
  SignalsDeferred();
  SignalsDeferred(const SignalsDeferred&) = delete;
  SignalsDeferred& operator=(const SignalsDeferred&) = delete;
  ~SignalsDeferred();

  const sigset_t& mask_before() const { return before_; }

 private:
  sigset_t before_{};
};

}  // namespace mdpc::internal
