// The kernels for the Cortex-M4, whose multiplications take one cycle whatever their operands. They use its DSP
// instructions, and not its floating-point unit. tests/m4 runs them in an emulator.
#pragma once

#include "core/kernels/kernels.hpp"

namespace mdpc::internal::cortex_m4 {

extern const ProductKernels toom_product;
extern const SparseKernels walking_sparse;

}  // namespace mdpc::internal::cortex_m4
