// Inversion in GF(2)[x]/(x^r - 1), for odd r from 65 to 2^16.
#pragma once

#include "core/ring/ring.hpp"

namespace mdpc::internal {

/// The least k > 0 with 2^k = 1 (mod r). Squaring k times gives every element back.
constexpr std::size_t order_of_two(std::size_t r) {
  std::size_t order = 1;
  for (std::size_t power = 2; power != 1; power = 2 * power % r) { ++order; }
  return order;
}

/// inverse <- a^(2^order - 2), which is a^-1 if there is one. `order` is order_of_two(r). The two must not overlap.
/// A caller who has the support of a, as `multiply_by_sparse` takes it, may pass that too. Some kernels are then
/// quicker.
void invert(Workspace work, Ring ring, std::size_t order, Element inverse, ElementView a, SupportView support = {});
std::size_t invert_scratch(const Kernels& kernels, Ring ring);

}  // namespace mdpc::internal
