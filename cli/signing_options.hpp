// --sign, and what it comes to in the keyring.
#pragma once

#include "cli/session.hpp"
#include "cli/syntax.hpp"
#include "keyring/signer_source.hpp"

namespace mdpc::internal::cli {

void declare_sign(Syntax& syntax, std::optional<std::string>& argument);

class SigningOption {
 public:
  /// The argument is a file, or the fingerprint of a key that the agent holds. `passphrases` is null if the data itself
  /// is for a passphrase. --passphrase-file then has that one, and never the key's.
  SigningOption(Session& session, const std::optional<std::string>& argument, std::shared_ptr<Passphrases> passphrases);

  bool is_given() const { return source_.has_value(); }
  bool is_locked() const { return source_ && source_->is_locked(); }
  bool is_key(const Fingerprint& fingerprint) const { return source_ && source_->fingerprint() == fingerprint; }

  /// As SignerSource::signer. Null without the option.
  const Signer* signer();

 private:
  std::optional<SignerSource> source_;
  bool takes_passphrase_file_;
};

/// For a locked signing key and --passphrase-file, where nothing else says whom the data is for. To guess could put the
/// data under the key's passphrase, which the signing machine knows.
Error unclear_passphrase_file();

}  // namespace mdpc::internal::cli
