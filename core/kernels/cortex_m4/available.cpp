// The choice of kernels on the Cortex-M4.
#include "core/kernels/cortex_m4/cortex_m4.hpp"
#include "core/kernels/portable/portable.hpp"

namespace mdpc::internal {
namespace {

constexpr std::array all_sets{
    Kernels{"cortex-m4", &cortex_m4::toom_product, &portable::squaring, &cortex_m4::walking_sparse, &portable::hash,
            &portable::cipher, &portable::base64_lines, &portable::field},
    portable::kernels,
};

}  // namespace

std::span<const Kernels> available_kernels() { return all_sets; }

}  // namespace mdpc::internal
