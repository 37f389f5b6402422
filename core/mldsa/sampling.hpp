// Pseudorandom sampling: FIPS 204, section 7.3.
//
// The standard squeezes SHAKE until it has enough, but the platform's hashes give one output of a fixed length. So each
// sampler asks for the length that appendix C allows as a limit. That falls short with a probability below 2^-256, so
// nobody can find a seed for which it does, even to put it in a key or a signature. The program would then stop,
// without the wiping that the standard asks for.
#pragma once

#include "core/mldsa/polynomial.hpp"

namespace mdpc::internal::mldsa {

// Appendix C, table 3. With less, a forger could search for a key or a signature that stops its reader.
inline constexpr std::size_t sample_in_ball_bytes = 221;
inline constexpr std::size_t rej_ntt_poly_bytes = 894;
inline constexpr std::size_t rej_bounded_poly_bytes = 481;

/// Algorithm 29, SampleInBall: τ coefficients are ±1, and the others 0. Constant time in the seed, c̃.
void sample_in_ball(Poly& c, ByteView rho);

/// Algorithm 32, ExpandA. The seed must be public.
void expand_a(NttMatrix& a_hat, ByteView rho);

/// Algorithm 33, ExpandS: coefficients in [-η, η]. Its time shows which candidates it skips, but none that it keeps.
void expand_s(Vector<l>& s1, Vector<k>& s2, ByteView rho);

/// Algorithm 34, ExpandMask: coefficients in (-γ1, γ1]. Constant time in the seed.
void expand_mask(Vector<l>& y, ByteView rho, std::size_t kappa);

}  // namespace mdpc::internal::mldsa
