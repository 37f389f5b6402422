// From the program's arguments to a command that is ready to run.
#pragma once

#include "cli/command.hpp"
#include "cli/report.hpp"

namespace mdpc::internal::cli {

struct CommandLine {
  /// For mdpc, whose first arguments choose among all the entries. Both throw Failure::usage.
  explicit CommandLine(std::span<const char* const> arguments);

  /// For a program that is one command.
  CommandLine(std::span<const char* const> arguments, const char* program, const char* summary,
              std::unique_ptr<Command> only);

  std::unique_ptr<Command> command;  ///< Null after --help or --version,
  std::string reply;                 ///< whose text is then here.
  Talk talk = Talk::normal;
};

}  // namespace mdpc::internal::cli
