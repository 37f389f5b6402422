#include "core/mldsa/polynomial.hpp"

namespace mdpc::internal::mldsa {

void add(Poly& sum, const Poly& a, const Poly& b) {
  for (std::size_t j = 0; j < n; ++j) { sum[j] = add(a[j], b[j]); }
}

void subtract(Poly& difference, const Poly& a, const Poly& b) {
  for (std::size_t j = 0; j < n; ++j) { difference[j] = subtract(a[j], b[j]); }
}

void subtract(NttPoly& difference, const NttPoly& a_hat, const NttPoly& b_hat) {
  for (std::size_t j = 0; j < n; ++j) { difference[j] = subtract(a_hat[j], b_hat[j]); }
}

void multiply_ntt(NttPoly& product, const NttPoly& a_hat, const NttPoly& b_hat) {
  for (std::size_t j = 0; j < n; ++j) { product[j] = multiply(a_hat[j], b_hat[j]); }
}

void row_times_vector(NttPoly& product, const NttVector<l>& row, const NttVector<l>& v_hat) {
  for (std::size_t j = 0; j < n; ++j) {
    std::uint64_t sum = 0;  // Below l · q² < 2^49.
    for (std::size_t i = 0; i < l; ++i) { sum += std::uint64_t{row[i][j]} * v_hat[i][j]; }
    product[j] = reduce_wide(sum);
  }
}

Mask if_norm_below(const Poly& w, std::uint32_t bound) {
  // |x mod± q| < bound just if x < bound or x > q - bound, and then one of these differences is negative.
  std::uint32_t all_below = ~0U;
  for (const Zq x : w) { all_below &= (x - bound) | (q - bound - x); }
  return Mask::if_odd(all_below >> 31);
}

}  // namespace mdpc::internal::mldsa
