// The command lines of people who come from age.
#pragma once

#include <optional>
#include <span>
#include <string>

namespace mdpc::internal::cli {

/// The command that does what these arguments, without the program's name, would have age do. It is printable, and
/// quoted for a shell. Nothing if they are not age's.
std::optional<std::string> command_for_age_arguments(std::span<const char* const> arguments);

}  // namespace mdpc::internal::cli
