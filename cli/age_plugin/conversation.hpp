// The plugin as age runs it.
#pragma once

#include "cli/session.hpp"

namespace mdpc::internal::cli {

/// Runs the state machine of that name on standard input and output. It throws if the conversation breaks down.
void converse_with_age(Session& session, const std::string& state_machine);

}  // namespace mdpc::internal::cli
