// The signing key that a user has named: in its file, or with the agent.
#pragma once

#include "keyring/secret_key_files.hpp"

namespace mdpc::internal {

class SignerSource {
 public:
  /// The file must have exactly one signing key. It is read at once, and nobody is asked yet.
  SignerSource(KeyContext context, const std::string& path, std::shared_ptr<Passphrases> passphrases);

  /// For a key that only the agent has, as on a machine to which that is forwarded.
  SignerSource(KeyContext context, const Fingerprint& fingerprint) : context_{context}, fingerprint_{fingerprint} {}

  const Fingerprint& fingerprint() const { return fingerprint_; }
  bool is_locked() const { return file_ && file_->keys().front().identity->is_locked(); }

  /// A locked key is taken from the agent if that holds it just now, and is otherwise unlocked, which may ask a person.
  /// So call this again for each file. The result lives as long as this object.
  const Signer& signer();

 private:
  const Signer* from_agent();

  KeyContext context_;
  std::unique_ptr<SecretKeyFiles> file_;
  Fingerprint fingerprint_;
  std::unique_ptr<Signer> here_;
  std::unique_ptr<Signer> with_agent_;
  bool has_agent_failed_ = false;
};

}  // namespace mdpc::internal
