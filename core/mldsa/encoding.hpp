// Keys and signatures as bytes: FIPS 204, sections 7.1 and 7.2. A secret key is stored as its seed, so skEncode is
// absent. Only the coding of a hint depends on the values: all else is constant time.
#pragma once

#include "core/mldsa/polynomial.hpp"

namespace mdpc::internal::mldsa {

inline constexpr unsigned t1_bits = 10;  ///< bitlen(q - 1) - d
inline constexpr unsigned z_bits = 20;   ///< 1 + bitlen(γ1 - 1)
inline constexpr unsigned w1_bits = 4;   ///< bitlen((q - 1) / 2γ2 - 1)

/// The size of a polynomial with so many bits for each coefficient.
constexpr std::size_t poly_bytes(unsigned bits) { return n / 8 * bits; }

inline constexpr std::size_t hint_bytes = omega + k;
inline constexpr std::size_t w1_bytes = k * poly_bytes(w1_bits);
static_assert(public_key_bytes == rho_bytes + k * poly_bytes(t1_bits));
static_assert(signature_bytes == c_tilde_bytes + l * poly_bytes(z_bits) + hint_bytes);

/// σ = (c̃, z, h).
struct Signature {
  std::array<std::uint8_t, c_tilde_bytes> c_tilde;
  Vector<l> z;  ///< Coefficients in (-γ1, γ1].
  Vector<k> h;  ///< Coefficients 0 or 1, and at most ω of them 1.
};

/// Algorithm 19, BitUnpack(v, γ1 - 1, γ1), of poly_bytes(z_bits) bytes. It gives coefficients in (-γ1, γ1].
void bit_unpack_gamma1(Poly& w, ByteView v);

/// Algorithm 22, pkEncode. t1 has coefficients in [0, 2^10).
void pk_encode(Bytes pk, ByteView rho, const Vector<k>& t1);

/// Algorithm 23, pkDecode, in two parts: ρ, and entry i of t1.
inline ByteView pk_decode_rho(ByteView pk) { return pk.first(rho_bytes); }
void pk_decode_t1(Poly& t1_i, ByteView pk, std::size_t i);

/// Algorithm 26, sigEncode. The hint must be public.
void sig_encode(Bytes sigma, const Signature& signature);

/// Algorithm 27, sigDecode. False if the hint is malformed, and then `signature` holds nothing of use.
[[nodiscard]] bool sig_decode(Signature& signature, ByteView sigma);

/// Algorithm 28, w1Encode. w1 has coefficients in [0, 16).
void w1_encode(Bytes w1_tilde, const Vector<k>& w1);

}  // namespace mdpc::internal::mldsa
