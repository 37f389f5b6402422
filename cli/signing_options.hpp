// --sign, what it comes to in the keyring, and whether --passphrase-file is for its key.
#pragma once

#include "cli/session.hpp"
#include "cli/syntax.hpp"
#include "keyring/signer_source.hpp"

namespace mdpc::internal::cli {

void declare_sign(Syntax& syntax, std::optional<std::string>& argument);

/// What the options other than --passphrase-file say that the data is encrypted to.
enum class DataFor : std::uint8_t { keys, passphrase, unsaid };

class SigningOption {
 public:
  /// The argument is a file, or the fingerprint of a key that the agent holds. `passphrases` are the run's own, and
  /// unlock the key unless the data is for a passphrase. If that is unsaid, a passphrase file for a key that may be
  /// locked is refused: a wrong guess would put the data under a passphrase that the signing machine knows.
  SigningOption(Session& session, const std::optional<std::string>& argument, std::shared_ptr<Passphrases> passphrases,
                DataFor data);

  bool is_given() const { return source_.has_value(); }
  bool is_key(const Fingerprint& fingerprint) const { return source_ && source_->fingerprint() == fingerprint; }
  bool takes_passphrase_file() const { return data_ == DataFor::keys && may_be_locked_; }

  /// As SignerSource::signer. Null without the option.
  const Signer* signer();

 private:
  std::optional<SignerSource> source_;
  DataFor data_;
  bool may_be_locked_ = false;
};

}  // namespace mdpc::internal::cli
