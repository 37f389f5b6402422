#include "cli/signing_options.hpp"

#include "cli/advice.hpp"
#include "keyring/default_key.hpp"

namespace mdpc::internal::cli {

void declare_sign(Syntax& syntax, std::optional<std::string>& argument) {
  syntax.value("--sign", "KEY", argument, "Sign with this secret signing key");
}

SigningOption::SigningOption(Session& session, const std::optional<std::string>& argument,
                             std::shared_ptr<Passphrases> passphrases)
    : takes_passphrase_file_{passphrases != nullptr} {
  if (!argument) { return; }
  if (const std::optional<Fingerprint> fingerprint = fingerprint_in(*argument)) {
    source_.emplace(session.key_context(), *fingerprint);
    return;
  }
  refuse_key_as_path(*argument,
                     "--sign takes a file, because other users can see arguments; use --sign <(printenv NAME)");
  if (!passphrases) { passphrases = std::make_shared<Passphrases>(session.key_context(), std::nullopt); }
  source_.emplace(session.key_context(), *argument, std::move(passphrases));
}

const Signer* SigningOption::signer() {
  const auto get = [&] { return source_ ? &source_->signer() : nullptr; };
  if (takes_passphrase_file_) { return get(); }
  return advising(Reason::passphrase_needed,
                  ", and there is no terminal to ask on; --passphrase-file is for the data here, so use `mdpc unlock` "
                  "or $MDPC_ASKPASS",
                  get);
}

Error unclear_passphrase_file() {
  return {Reason::usage,
          "--passphrase-file could be for the locked signing key or for the data; add -r to unlock the key with it, or "
          "-p to encrypt to it"};
}

}  // namespace mdpc::internal::cli
