// The decoders' counters on the Cortex-M4.
#pragma once

#include "core/ring/ring.hpp"

namespace mdpc::internal::cortex_m4 {

/// SparseKernels::count. It takes Row::scratch_words.
void count(Ring ring, std::span<Word> planes, ElementView u, SupportView positions, std::span<Word> scratch);

}  // namespace mdpc::internal::cortex_m4
