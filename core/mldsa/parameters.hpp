// The parameters of ML-DSA-65: FIPS 204, section 4, tables 1 and 2.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mdpc::internal::mldsa {

inline constexpr std::size_t n = 256;                  ///< The coefficients of a polynomial.
inline constexpr std::uint32_t q = 8'380'417;          ///< The modulus, 2^23 - 2^13 + 1.
inline constexpr std::uint32_t zeta = 1753;            ///< ζ, a 512th root of unity modulo q.
inline constexpr unsigned d = 13;                      ///< The bits that the public key drops from t.
inline constexpr std::uint32_t tau = 49;               ///< τ, the number of ±1s in the challenge c.
inline constexpr std::size_t lambda = 192;             ///< λ, the collision strength of c̃.
inline constexpr std::uint32_t gamma1 = 1U << 19;      ///< γ1, the range of the coefficients of the mask y.
inline constexpr std::uint32_t gamma2 = (q - 1) / 32;  ///< γ2, the range of the low bits in rounding.
inline constexpr std::size_t k = 6;                    ///< The rows of A.
inline constexpr std::size_t l = 5;                    ///< The columns of A.
inline constexpr std::uint32_t eta = 4;                ///< η, the range of the coefficients of s1 and s2.
inline constexpr std::uint32_t beta = tau * eta;       ///< β, the most that c·s1 or c·s2 moves a coefficient.
inline constexpr std::size_t omega = 55;               ///< ω, the most 1s in the hint h.

inline constexpr std::size_t seed_bytes = 32;             ///< ξ
inline constexpr std::size_t rho_bytes = 32;              ///< ρ, the seed of A.
inline constexpr std::size_t secret_rho_bytes = 64;       ///< ρ' and ρ'', the seeds of s1 and s2, and of y.
inline constexpr std::size_t key_bytes = 32;              ///< K
inline constexpr std::size_t tr_bytes = 64;               ///< tr, the hash of the public key.
inline constexpr std::size_t mu_bytes = 64;               ///< μ, the hash of tr and the message.
inline constexpr std::size_t rnd_bytes = 32;              ///< rnd
inline constexpr std::size_t c_tilde_bytes = lambda / 4;  ///< c̃, the hash of the commitment.
inline constexpr std::size_t public_key_bytes = 1952;
inline constexpr std::size_t signature_bytes = 3309;

}  // namespace mdpc::internal::mldsa
