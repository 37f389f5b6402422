// A whole `main`, which mdpc and the plugin for age share.
#pragma once

#include "cli/command_line.hpp"

namespace mdpc::internal::cli {

/// Prepares the process, has `parse` read the arguments, runs the command and reports its failure. It returns the exit
/// status.
int run_program(int argc, const char* const* argv, CommandLine (*parse)(std::span<const char* const>)) noexcept;

}  // namespace mdpc::internal::cli
