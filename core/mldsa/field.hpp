// Arithmetic in Z_q, without a branch or a division.
//
// Decisions about one coefficient use `top_bit_mask`, not `Mask`, whose barrier would stop the compiler from working on
// several coefficients at once. The `constant_time` check of docs/evidence.md looks for the branches that this risks.
#pragma once

#include "core/mldsa/parameters.hpp"

namespace mdpc::internal::mldsa {

/// An element of Z_q, always in [0, q). So where the standard has a negative number -x, this holds q - x.
using Zq = std::uint32_t;

/// All ones if the top bit of x is set, as it is in a - b when a < b < 2^31. Otherwise zero.
constexpr std::uint32_t top_bit_mask(std::uint32_t x) { return 0U - (x >> 31); }

constexpr std::uint32_t high_product(std::uint32_t a, std::uint32_t b) {
  return static_cast<std::uint32_t>((std::uint64_t{a} * b) >> 32);
}

/// x mod q, for x < 2q.
constexpr Zq reduce_once(std::uint32_t x) { return x - q + (top_bit_mask(x - q) & q); }

/// x mod q, for any x. Taking 2^23 for q leaves less than 2^23 + 2^9 · 2^13, which is below 2q.
constexpr Zq reduce(std::uint32_t x) { return reduce_once(x - (x >> 23) * q); }

/// x mod q, for x < 2^52, by Barrett's method. Dropping 22 bits of x takes less than 0.51 from the quotient, and
/// rounding the reciprocal less than 0.25, so the estimate is at most 1 too small.
constexpr Zq reduce_wide(std::uint64_t x) {
  constexpr auto reciprocal = static_cast<std::uint32_t>((std::uint64_t{1} << 54) / q);
  const std::uint32_t quotient = high_product(static_cast<std::uint32_t>(x >> 22), reciprocal);
  return reduce_once(static_cast<std::uint32_t>(x) - quotient * q);
}

constexpr Zq add(Zq a, Zq b) { return reduce_once(a + b); }
constexpr Zq subtract(Zq a, Zq b) { return reduce_once(a + q - b); }
constexpr Zq multiply(Zq a, Zq b) { return reduce_wide(std::uint64_t{a} * b); }

/// A constant to multiply by, with the quotient that Shoup's method prepares for it.
struct Factor {
  Zq value;
  std::uint32_t quotient;  ///< ⌊value · 2^32 / q⌋

  /// This divides, so the value must be public.
  static constexpr Factor of(Zq value) { return {value, static_cast<std::uint32_t>((std::uint64_t{value} << 32) / q)}; }

  /// A number in [0, 2q) that is congruent to value · x, for any x.
  constexpr std::uint32_t times(std::uint32_t x) const { return value * x - high_product(quotient, x) * q; }
};

}  // namespace mdpc::internal::mldsa
