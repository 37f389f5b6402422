// The number-theoretic transform: FIPS 204, section 7.5. Constant time.
#pragma once

#include "core/mldsa/polynomial.hpp"

namespace mdpc::internal::mldsa {

/// Algorithm 41, NTT.
void ntt(NttPoly& w_hat, const Poly& w);

/// Algorithm 42, NTT^-1.
void inverse_ntt(Poly& w, const NttPoly& w_hat);

template <std::size_t Length>
void ntt(NttVector<Length>& v_hat, const Vector<Length>& v) {
  for (std::size_t i = 0; i < Length; ++i) { ntt(v_hat[i], v[i]); }
}

}  // namespace mdpc::internal::mldsa
