// Whatever signs a file's spans: a key in this process, or one that the agent holds.
#pragma once

#include "formats/signature/signing_key.hpp"
#include "host/memory.hpp"

namespace mdpc::internal {

/// Several threads may use one at once. It asks nobody.
class Signer {
 public:
  Signer() = default;
  Signer(const Signer&) = delete;
  Signer& operator=(const Signer&) = delete;
  virtual ~Signer() = default;

  virtual const PublicSigningKey& public_key() const = 0;
  virtual SpanSignature sign(const SpanDigest& digest) const = 0;
};

class LocalSigner final : public Signer {
 public:
  LocalSigner(const Kernels& kernels, ByteView seed) : kernels_{kernels} {
    SecretBytes scratch(SigningKey::scratch());
    key_.front().expand({kernels, scratch}, seed);
  }

  const PublicSigningKey& public_key() const override { return key_.front().public_key(); }

  SpanSignature sign(const SpanDigest& digest) const override {
    SecretBytes scratch(SigningKey::scratch());
    return key_.front().sign({kernels_, scratch}, digest);
  }

 private:
  const Kernels& kernels_;
  std::vector<SigningKey, LockedAllocator<SigningKey>> key_{1};
};

}  // namespace mdpc::internal
