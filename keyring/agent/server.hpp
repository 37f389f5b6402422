// The agent on its socket.
#pragma once

#include "core/kernels/kernels.hpp"
#include "host/files/descriptor.hpp"

namespace mdpc::internal::agent {

/// What the agent's process is called.
inline constexpr const char* process_name = "mdpc-agent";

/// Answers the requests of its own user, until it holds nothing.
void serve(const Kernels& kernels, Descriptor listener);

}  // namespace mdpc::internal::agent
