// High bits, low bits and hints: FIPS 204, section 7.4. Each function applies the standard's to every coefficient.
// All are constant time, and an output may be an input.
#pragma once

#include "core/mldsa/polynomial.hpp"

namespace mdpc::internal::mldsa {

/// The number of values that HighBits takes: 16.
inline constexpr std::uint32_t high_values = (q - 1) / (2 * gamma2);

/// Algorithm 35, Power2Round: r = r1 · 2^d + r0, with r1 in [0, 2^10) and r0 in (-2^(d-1), 2^(d-1)].
void power2round(Poly& r1, Poly& r0, const Poly& r);

/// Algorithm 37, HighBits: r1 is in [0, 16).
void high_bits(Poly& r1, const Poly& r);

/// Algorithm 38, LowBits: r0 = r - r1 · 2γ2 is in [-γ2, γ2].
void low_bits(Poly& r0, const Poly& r);

/// Algorithm 39, MakeHint: h is 1 where adding z to r changes the high bits, and 0 elsewhere.
void make_hint(Poly& h, const Poly& z, const Poly& r);

/// Algorithm 40, UseHint: the high bits of r, moved one step towards r where h is 1. h is 0 or 1, and r1 is in [0, 16).
void use_hint(Poly& r1, const Poly& h, const Poly& r);

}  // namespace mdpc::internal::mldsa
