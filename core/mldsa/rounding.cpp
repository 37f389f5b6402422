#include "core/mldsa/rounding.hpp"

namespace mdpc::internal::mldsa {
namespace {

struct Decomposed {
  std::uint32_t r1;
  Zq r0;
};

/// ⌊x / 2γ2⌋, for x < q + γ2. The divisor is 2^9 · 1023, and a reciprocal of 1023 with 27 bits is exact that far.
constexpr std::uint32_t over_two_gamma2(std::uint32_t x) {
  static_assert(2 * gamma2 == 1023 << 9);
  constexpr std::uint32_t reciprocal = (1U << 27) / 1023 + 1;
  return ((x >> 9) * reciprocal) >> 27;
}

/// Algorithm 36, Decompose. The standard's special case, r - r0 = q - 1, is the quotient 16. There it sets r1 to 0 and
/// takes 1 from r0, which is what computing r0 from the wrapped r1 does, modulo q.
constexpr Decomposed decompose(Zq r) {
  static_assert(high_values == 16);
  const std::uint32_t r1 = over_two_gamma2(r + gamma2 - 1) & (high_values - 1);
  return {r1, subtract(r, r1 * 2 * gamma2)};
}

}  // namespace

void power2round(Poly& r1, Poly& r0, const Poly& r) {
  for (std::size_t j = 0; j < n; ++j) {
    const std::uint32_t high = (r[j] + (1U << (d - 1)) - 1) >> d;
    r0[j] = subtract(r[j], high << d);
    r1[j] = high;
  }
}

void high_bits(Poly& r1, const Poly& r) {
  for (std::size_t j = 0; j < n; ++j) { r1[j] = decompose(r[j]).r1; }
}

void low_bits(Poly& r0, const Poly& r) {
  for (std::size_t j = 0; j < n; ++j) { r0[j] = decompose(r[j]).r0; }
}

void make_hint(Poly& h, const Poly& z, const Poly& r) {
  for (std::size_t j = 0; j < n; ++j) {
    const std::uint32_t r1 = decompose(r[j]).r1;
    const std::uint32_t v1 = decompose(add(r[j], z[j])).r1;
    h[j] = top_bit_mask(0U - (r1 ^ v1)) & 1;
  }
}

void use_hint(Poly& r1, const Poly& h, const Poly& r) {
  for (std::size_t j = 0; j < n; ++j) {
    const Decomposed parts = decompose(r[j]);
    const std::uint32_t not_positive = top_bit_mask((parts.r0 - 1) | (gamma2 - parts.r0));
    const std::uint32_t step = not_positive | 1;  // -1 or 1
    r1[j] = (parts.r1 + h[j] * step) & (high_values - 1);
  }
}

}  // namespace mdpc::internal::mldsa
