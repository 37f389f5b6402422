#include "core/mldsa/mldsa.hpp"

#include "core/base/secret.hpp"
#include "core/mldsa/encoding.hpp"
#include "core/mldsa/ntt.hpp"
#include "core/mldsa/rounding.hpp"
#include "core/mldsa/sampling.hpp"
#include "core/platform/platform.hpp"

namespace mdpc::internal::mldsa {
namespace {

// A `Poly` that the standard has as a vector holds one entry of it at a time.

struct KeyGenVariables {
  std::array<std::uint8_t, rho_bytes + secret_rho_bytes + key_bytes> seeds;  ///< ρ ‖ ρ' ‖ K
  Vector<l> s1;
  Vector<k> s2;
  Vector<k> t1;
  NttPoly product;
  Poly t;
  Poly t0;
};

struct SignVariables {
  std::array<std::uint8_t, mu_bytes> mu;
  std::array<std::uint8_t, secret_rho_bytes> rho_double_prime;
  std::array<std::uint8_t, w1_bytes> w1_tilde;
  Vector<l> y;
  NttVector<l> y_hat;
  Vector<k> w;
  Vector<k> w1;
  Poly c;
  NttPoly c_hat;
  NttPoly product;
  Poly cs;  ///< c·s1 or c·s2
  Poly ct0;
  Poly r;
  Poly r0;
  Signature sigma;
};

struct VerifyVariables {
  std::array<std::uint8_t, mu_bytes> mu;
  std::array<std::uint8_t, w1_bytes> w1_tilde;
  std::array<std::uint8_t, c_tilde_bytes> c_tilde_prime;
  Signature sigma;
  NttVector<l> z_hat;
  Poly c;
  NttPoly c_hat;
  NttPoly az_hat;
  NttPoly ct1_hat;
  Poly w_approx;
  Vector<k> w1;
};

/// The standard's H, of section 3.7.
void hash_h(Bytes digest, platform::Parts message) { platform::hash(platform::Hash::shake256, digest, message); }

/// μ <- H(tr ‖ M'). Algorithms 2 and 3 make M' of a zero, the context's length, the context and the message.
void hash_message(Bytes mu, ByteView tr, ByteView message) {
  constexpr std::array<std::uint8_t, 2> empty_context{0, 0};
  hash_h(mu, {tr, empty_context, message});
}

/// The first half of algorithm 7's loop: the mask y, the commitment w1, and the challenge c.
void commit(SignVariables& v, const SecretKey& key, std::size_t kappa) {
  expand_mask(v.y, v.rho_double_prime, kappa);
  ntt(v.y_hat, v.y);
  for (std::size_t i = 0; i < k; ++i) {
    row_times_vector(v.product, key.a_hat[i], v.y_hat);
    inverse_ntt(v.w[i], v.product);
    high_bits(v.w1[i], v.w[i]);
  }
  w1_encode(v.w1_tilde, v.w1);
  hash_h(v.sigma.c_tilde, {v.mu, v.w1_tilde});
  sample_in_ball(v.c, v.sigma.c_tilde);
  ntt(v.c_hat, v.c);
}

/// The second half: the response z and the hint h. Set if they pass the validity checks. The standard skips the hint
/// once a check has failed. Here every attempt does all the work, so that nothing shows which check failed, or where.
Mask respond(SignVariables& v, const SecretKey& key) {
  const auto c_times = [&](Poly& out, const NttPoly& s_hat) {
    multiply_ntt(v.product, v.c_hat, s_hat);
    inverse_ntt(out, v.product);
  };
  Mask valid = Mask::if_odd(1);
  for (std::size_t i = 0; i < l; ++i) {
    c_times(v.cs, key.s1_hat[i]);
    add(v.sigma.z[i], v.y[i], v.cs);
    valid = valid & if_norm_below(v.sigma.z[i], gamma1 - beta);
  }

  static_assert(tau << (d - 1) < gamma2, "with these parameters, the standard's check of c·t0 cannot fail");
  Word ones = 0;
  for (std::size_t i = 0; i < k; ++i) {
    c_times(v.cs, key.s2_hat[i]);
    subtract(v.r, v.w[i], v.cs);
    low_bits(v.r0, v.r);
    valid = valid & if_norm_below(v.r0, gamma2 - beta);

    // The standard's MakeHint(-c·t0, r + c·t0) compares the same two high parts: those of r, and of r + c·t0.
    c_times(v.ct0, key.t0_hat[i]);
    make_hint(v.sigma.h[i], v.ct0, v.r);
    for (const Zq bit : v.sigma.h[i]) { ones += bit; }
  }
  return valid & ~Mask::if_less(omega, ones);
}

}  // namespace

std::size_t generate_scratch() { return Workspace::size_of<KeyGenVariables>(1); }
std::size_t sign_scratch() { return Workspace::size_of<SignVariables>(1); }
std::size_t verify_scratch() { return Workspace::size_of<VerifyVariables>(1); }

void generate(Workspace work, SecretKey& secret_key, Bytes public_key, ByteView seed) {
  require_size(public_key, public_key_bytes);
  require_size(seed, seed_bytes);
  const Wiped<KeyGenVariables> scratch{work};
  KeyGenVariables& v = scratch.variables();

  constexpr std::array<std::uint8_t, 2> dimensions{k, l};
  hash_h(v.seeds, {seed, dimensions});
  const Bytes rho = Bytes{v.seeds}.first(rho_bytes);
  const ByteView rho_prime = ByteView{v.seeds}.subspan(rho_bytes, secret_rho_bytes);
  std::ranges::copy(ByteView{v.seeds}.last(key_bytes), secret_key.key.begin());
  declassify_bytes(rho, "rho is part of the public key");

  expand_a(secret_key.a_hat, rho);
  expand_s(v.s1, v.s2, rho_prime);
  ntt(secret_key.s1_hat, v.s1);
  ntt(secret_key.s2_hat, v.s2);
  for (std::size_t i = 0; i < k; ++i) {
    row_times_vector(v.product, secret_key.a_hat[i], secret_key.s1_hat);
    inverse_ntt(v.t, v.product);
    add(v.t, v.t, v.s2[i]);
    power2round(v.t1[i], v.t0, v.t);
    ntt(secret_key.t0_hat[i], v.t0);
  }
  pk_encode(public_key, rho, v.t1);
  declassify_bytes(public_key, "this is the public key");
  hash_h(secret_key.tr, {public_key});
}

void expand(PublicKey& key, ByteView public_key) {
  require_size(public_key, public_key_bytes);
  expand_a(key.a_hat, pk_decode_rho(public_key));
  for (std::size_t i = 0; i < k; ++i) {
    Poly t1;
    pk_decode_t1(t1, public_key, i);
    for (Zq& x : t1) { x <<= d; }  // At most (2^10 - 1) · 2^13 = q - 1.
    ntt(key.scaled_t1_hat[i], t1);
  }
  hash_h(key.tr, {public_key});
}

// Algorithm 7, ML-DSA.Sign_internal. It takes 5.1 attempts on average. The loop needs no limit: κ fits its two bytes
// for 13,107 attempts, and the chance of so many is below 2^-4000.
void sign(Workspace work, Bytes signature, const SecretKey& key, ByteView message, ByteView rnd) {
  require_size(signature, signature_bytes);
  require_size(rnd, rnd_bytes);
  const Wiped<SignVariables> scratch{work};
  SignVariables& v = scratch.variables();

  hash_message(v.mu, key.tr, message);
  hash_h(v.rho_double_prime, {key.key, rnd, v.mu});
  for (std::size_t kappa = 0;; kappa += l) {
    commit(v, key, kappa);
    // The bounds on z and r0 leave a margin of β, so that c·s1 and c·s2 do not change the chance of passing them: the
    // scheme's security rests on that. The count of hints depends on t0, which that security does not need to be
    // secret.
    if (respond(v, key).declassify("a rejection shows nothing of s1 and s2 but t, which may be public")) { break; }
  }
  declassify_bytes(storage_of(std::span{&v.sigma, 1}), "this attempt is the signature");
  sig_encode(signature, v.sigma);
}

// Algorithm 8, ML-DSA.Verify_internal.
bool verify(Workspace work, const PublicKey& key, ByteView message, ByteView signature) {
  require_size(signature, signature_bytes);
  const Wiped<VerifyVariables> scratch{work};
  VerifyVariables& v = scratch.variables();

  if (!sig_decode(v.sigma, signature)) { return false; }
  hash_message(v.mu, key.tr, message);
  sample_in_ball(v.c, v.sigma.c_tilde);
  ntt(v.c_hat, v.c);
  ntt(v.z_hat, v.sigma.z);
  for (std::size_t i = 0; i < k; ++i) {
    row_times_vector(v.az_hat, key.a_hat[i], v.z_hat);
    multiply_ntt(v.ct1_hat, v.c_hat, key.scaled_t1_hat[i]);
    subtract(v.az_hat, v.az_hat, v.ct1_hat);
    inverse_ntt(v.w_approx, v.az_hat);
    use_hint(v.w1[i], v.sigma.h[i], v.w_approx);
  }
  w1_encode(v.w1_tilde, v.w1);
  hash_h(v.c_tilde_prime, {v.mu, v.w1_tilde});

  Mask valid = Mask::if_same(v.sigma.c_tilde, v.c_tilde_prime);
  for (const Poly& z : v.sigma.z) { valid = valid & if_norm_below(z, gamma1 - beta); }
  return valid.declassify("the caller acts on whether a signature is valid");
}

}  // namespace mdpc::internal::mldsa
