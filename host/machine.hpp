// The computer that this runs on.
#pragma once

#include <chrono>
#include <string>

#include "core/kernels/kernels.hpp"

namespace mdpc::internal {

/// The fastest set of kernels, or the one that $MDPC_KERNELS names.
const Kernels& chosen_kernels();

/// Already printable.
std::string processor_name();

/// Unlike std::chrono::steady_clock, this goes on while the computer sleeps. Nobody can set it.
std::chrono::milliseconds time_since_boot();

/// By the computer's clock, which may be wrong. 0 if that is set to before 1970.
std::uint64_t seconds_since_1970();

}  // namespace mdpc::internal
