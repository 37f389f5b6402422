// ML-DSA with memory of its own, for the unit tests and the comparison with other libraries.
#pragma once

#include "core/kernels/kernels.hpp"
#include "core/mldsa/encoding.hpp"
#include "core/mldsa/mldsa.hpp"
#include "core/mldsa/ntt.hpp"
#include "core/mldsa/rounding.hpp"
#include "core/platform/platform.hpp"
#include "tests/seeded.hpp"

namespace mdpc::internal::test {

class MldsaSigner {
 public:
  explicit MldsaSigner(ByteView seed) {
    SecretBytes scratch(mldsa::generate_scratch());
    mldsa::generate({available_kernels().front(), scratch}, *key_, public_key_, seed);
  }

  const PublicBytes& public_key() const { return public_key_; }
  mldsa::SecretKey& secret_key() { return *key_; }

  PublicBytes sign(ByteView message, ByteView rnd) const {
    SecretBytes scratch(mldsa::sign_scratch());
    PublicBytes signature(mldsa::signature_bytes);
    mldsa::sign({available_kernels().front(), scratch}, signature, *key_, message, rnd);
    return signature;
  }

 private:
  std::unique_ptr<mldsa::SecretKey> key_ = std::make_unique<mldsa::SecretKey>();
  PublicBytes public_key_ = PublicBytes(mldsa::public_key_bytes);
};

class MldsaVerifier {
 public:
  explicit MldsaVerifier(ByteView public_key) { mldsa::expand(*key_, public_key); }

  bool accepts(ByteView message, ByteView signature) {
    return mldsa::verify({available_kernels().front(), scratch_}, *key_, message, signature);
  }

 private:
  std::unique_ptr<mldsa::PublicKey> key_ = std::make_unique<mldsa::PublicKey>();
  SecretBytes scratch_ = SecretBytes(mldsa::verify_scratch());
};

/// A signature of the empty message by the public key that is all zeros. With t1 = 0 the challenge drops out of
/// w' = A·z - c·t1·2^d, so any z and h have a c̃ that fits. Only a check of z or of the hint's coding can refuse it.
struct ChosenSignature {
  static constexpr std::array<std::uint8_t, mldsa::public_key_bytes> public_key{};

  std::size_t place = 0;  ///< Of one coefficient among the l · 256 of z. The others are small.
  std::int32_t z = 0;
  std::array<PublicBytes, mldsa::k> ones{};  ///< The places of the hint's 1s, as they are to be written.

  PublicBytes bytes() const {
    using namespace mldsa;
    Signature sigma{};
    Seeded random{place};
    for (Poly& poly : sigma.z) {
      for (Zq& x : poly) { x = static_cast<Zq>(random.below(1000)); }
    }
    sigma.z.at(place / n)[place % n] = (static_cast<Zq>(z) + q) % q;

    const auto key = std::make_unique<mldsa::PublicKey>();
    expand(*key, public_key);
    NttVector<l> z_hat;
    ntt(z_hat, sigma.z);
    Vector<k> w1;
    for (std::size_t i = 0; i < k; ++i) {
      NttPoly az_hat;
      row_times_vector(az_hat, key->a_hat[i], z_hat);
      inverse_ntt(w1[i], az_hat);
      Poly h{};
      for (const std::uint8_t j : ones[i]) { h[j] = 1; }
      use_hint(w1[i], h, w1[i]);
    }
    PublicBytes w1_tilde(w1_bytes);
    w1_encode(w1_tilde, w1);
    PublicBytes mu(mu_bytes);
    platform::hash(platform::Hash::shake256, mu, {key->tr, big_endian<2>(0)});
    platform::hash(platform::Hash::shake256, sigma.c_tilde, {mu, w1_tilde});

    PublicBytes signature(signature_bytes);
    sig_encode(signature, sigma);
    const Bytes hint = Bytes{signature}.last(hint_bytes);
    std::uint8_t index = 0;
    for (std::size_t i = 0; i < k; ++i) {
      for (const std::uint8_t j : ones[i]) { hint[index++] = j; }
      hint[omega + i] = index;
    }
    return signature;
  }
};

}  // namespace mdpc::internal::test
