// The rings R_q and T_q of FIPS 204, section 2.3. Every function is constant time, and an output may be an input.
#pragma once

#include <array>

#include "core/base/mask.hpp"
#include "core/mldsa/field.hpp"

namespace mdpc::internal::mldsa {

/// An element of R_q = Z_q[X]/(X^256 + 1). Entry j is the coefficient of X^j.
struct Poly : std::array<Zq, n> {};
/// An element of T_q, the image of R_q under the NTT. The standard puts a hat on these, and we end their names in
/// `_hat`.
struct NttPoly : std::array<Zq, n> {};

template <std::size_t Length>
using Vector = std::array<Poly, Length>;
template <std::size_t Length>
using NttVector = std::array<NttPoly, Length>;
using NttMatrix = std::array<NttVector<l>, k>;

void add(Poly& sum, const Poly& a, const Poly& b);
void subtract(Poly& difference, const Poly& a, const Poly& b);
void subtract(NttPoly& difference, const NttPoly& a_hat, const NttPoly& b_hat);

/// Algorithm 45, MultiplyNTT.
void multiply_ntt(NttPoly& product, const NttPoly& a_hat, const NttPoly& b_hat);

/// One row of algorithm 48, MatrixVectorNTT.
void row_times_vector(NttPoly& product, const NttVector<l>& row, const NttVector<l>& v_hat);

/// Set if ‖w‖∞ < bound, which is at most (q - 1) / 2.
Mask if_norm_below(const Poly& w, std::uint32_t bound);

}  // namespace mdpc::internal::mldsa
