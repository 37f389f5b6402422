// What a command is. Each is one file in commands/, and nothing else names it: see docs/architecture.md.
#pragma once

#include <memory>
#include <utility>

#include "cli/session.hpp"
#include "cli/syntax.hpp"

namespace mdpc::internal::cli {

/// Its members are its arguments.
class Command {
 public:
  Command() = default;
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  /// Gives its options and its help, and says which member takes each argument.
  virtual void declare(Syntax& syntax) = 0;

  /// Whether `run` will, with the arguments that it has got. They then get the limits that we were given.
  virtual bool starts_programs() const { return false; }

  /// Does the work. It returns the exit status, or throws an Error.
  virtual int run(Session& session) = 0;
};

template <typename Kind>
std::unique_ptr<Command> make_command() {
  return std::make_unique<Kind>();
}

/// A constant of this type makes a command known to the program.
struct CommandEntry {
  using Make = std::unique_ptr<Command> (*)();

  /// A name like "board pin" lies under the command "board". The help lists commands by their places, lowest first.
  CommandEntry(std::string_view its_name, int its_place, const char* its_summary, Make its_make) noexcept
      : name{its_name}, place{its_place}, summary{its_summary}, make{its_make}, next{std::exchange(first, this)} {}

  /// All the entries form a list, which takes no allocation before `main`.
  static inline const CommandEntry* first = nullptr;

  std::string_view name;
  int place;
  const char* summary;
  Make make;
  const CommandEntry* next;
};

}  // namespace mdpc::internal::cli
