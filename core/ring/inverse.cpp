#include "core/ring/inverse.hpp"

#include <algorithm>

#include "core/kernels/kernels.hpp"
#include "core/ring/squaring.hpp"

namespace mdpc::internal {

std::size_t invert_scratch(const Kernels& kernels, Ring ring) {
  return ring.element_scratch() + std::max({multiply_scratch(kernels, ring), multiply_by_sparse_scratch(kernels, ring),
                                            squaring_scratch(kernels, ring)});
}

// Itoh and Tsujii, "A fast algorithm for computing multiplicative inverses in GF(2^m) using normal bases".
// Write f(k) = a^(2^k - 1). Then f(2k) = f(k)^(2^k) * f(k) and f(k + 1) = f(k)^2 * a, so the bits of order - 1, from
// the top, lead from f(1) = a to f(order - 1), whose square is the inverse.
void invert(Workspace work, Ring ring, std::size_t order, Element inverse, ElementView a, SupportView support) {
  const Element f = take_element(work, ring);
  const Element power = inverse;
  const std::size_t goal = order - 1;
  const auto multiply_power_by_a = [&] {
    if (support.empty() || work.kernels().sparse->multiply == nullptr) {
      multiply(work, ring, f, power, a);
    } else {
      multiply_by_sparse(work, ring, f, power, support);
    }
  };
  std::ranges::copy(a, f.begin());
  std::size_t k = 1;
  for (std::size_t bit = std::bit_floor(goal) / 2; bit != 0; bit /= 2) {
    square_repeatedly(work, ring, power, f, k);
    if (k == 1) {
      multiply_power_by_a();
    } else {
      multiply(work, ring, f, power, f);
    }
    k *= 2;
    if ((goal & bit) != 0) {
      square_repeatedly(work, ring, power, f, 1);
      multiply_power_by_a();
      k += 1;
    }
  }
  square_repeatedly(work, ring, inverse, f, 1);
}

}  // namespace mdpc::internal
