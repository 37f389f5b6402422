// The suite mldsa65-ed25519. A signature is one by ML-DSA-65 and one by Ed25519, and a forger has to break both.
// docs/formats.md, "Signing keys", defines the bytes.
#pragma once

#include "core/mldsa/mldsa.hpp"
#include "host/primitives.hpp"

namespace mdpc::internal {

inline constexpr std::size_t public_signing_key_bytes = mldsa::public_key_bytes + platform::ed25519::public_key_bytes;

using PublicSigningKey = std::array<std::uint8_t, public_signing_key_bytes>;
using SpanSignature = std::array<std::uint8_t, mldsa::signature_bytes + platform::ed25519::signature_bytes>;

/// The SHA-512 of a span. A signing key signs nothing else.
using SpanDigest = std::array<std::uint8_t, 64>;

/// What a seed expands to. Its owner keeps it in locked memory, and wipes it. Any number of threads may sign with it.
class SigningKey {
 public:
  /// The most that either operation takes from its workspace. Each wipes that, and its own stack.
  static std::size_t scratch();

  void expand(Workspace work, ByteView seed);

  const PublicSigningKey& public_key() const { return public_key_; }

  /// Hedged: it draws fresh randomness.
  SpanSignature sign(Workspace work, const SpanDigest& digest) const;

 private:
  mldsa::SecretKey mldsa_;
  platform::ed25519::SecretKey ed25519_;
  PublicSigningKey public_key_;
};

/// Any bytes may be given as the key and the signature. All three arguments steer it: see docs/security.md.
[[nodiscard]] bool is_signature(const Kernels& kernels, PublicSigningKey key, SpanDigest digest,
                                SpanSignature signature);

}  // namespace mdpc::internal
