// A second run of this program, which goes on in the background.
#pragma once

#include <vector>

#include "host/files/descriptor.hpp"

namespace mdpc::internal {

/// Starts it afresh, so that it has none of our memory, and in a session of its own. The listener is its standard
/// input, and its output goes nowhere. It gets our environment without the variable `withheld`.
void start_daemon(std::vector<std::string> command, const Descriptor& listener, std::string_view withheld);

/// For that run: takes the name, lets go of the directory and of all files that it has inherited, and returns the
/// listener.
Descriptor become_daemon(const char* name);

/// Kills a process, even a stopped one, if it has taken that name. It returns once the process has let go of its files.
bool kill_daemon(pid_t process, std::string_view name);

}  // namespace mdpc::internal
