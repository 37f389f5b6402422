// A signing key that the agent holds.
#pragma once

#include "keyring/agent/client.hpp"

namespace mdpc::internal {

class AgentSigner final : public Signer {
 public:
  AgentSigner(const Kernels& kernels, agent::Client client, const agent::HeldKey& key)
      : kernels_{kernels}, client_{std::move(client)}, id_{key.id} {
    const PublicKey found = client_.public_key(key);
    if (purpose_of(*found.suite) != Purpose::signing) { throw wrong_purpose(*found.suite); }
    std::ranges::copy(found.bytes, public_key_.begin());
    sign({});  // Whatever ails the agent, or needs setting up to check it, then shows before any work is at stake.
  }

  const PublicSigningKey& public_key() const override { return public_key_; }

  /// A wrong signature would make a file that never opens, so each is checked.
  SpanSignature sign(const SpanDigest& digest) const override {
    SpanSignature signature{};
    try {
      signature = client_.sign(id_, digest);
    } catch (const Error& error) {
      throw error.with_remark(fmt::format("The signing key {} must stay unlocked until the file is complete",
                                          fingerprint_text(id_.fingerprint)));
    }
    if (!is_signature(kernels_, public_key_, digest, signature)) {
      throw Error{Reason::io, "it has made a wrong signature", client_.name()};
    }
    return signature;
  }

 private:
  const Kernels& kernels_;
  agent::Client client_;
  agent::KeyId id_;
  PublicSigningKey public_key_{};
};

}  // namespace mdpc::internal
