#include "cli/signing_options.hpp"

#include "cli/advice.hpp"
#include "cli/key_options.hpp"
#include "keyring/default_key.hpp"

namespace mdpc::internal::cli {

void declare_sign(Syntax& syntax, std::optional<std::string>& argument) {
  syntax.value("--sign", "KEY", argument, "Sign with this secret key, or with the agent's SHA256:...");
}

SigningOption::SigningOption(Session& session, const std::optional<std::string>& argument,
                             std::shared_ptr<Passphrases> passphrases, DataFor data)
    : data_{data} {
  if (!argument) { return; }
  const bool is_file_unclear = data == DataFor::unsaid && passphrases->has_file();
  if (const std::optional<Fingerprint> fingerprint = fingerprint_given_to("--sign", *argument)) {
    source_.emplace(session.key_context(), *fingerprint);
    may_be_locked_ = true;
  } else {
    refuse_key_as_path(*argument,
                       "--sign takes a file, because other users can see arguments; use --sign <(printenv NAME)");
    if (data == DataFor::passphrase) {
      passphrases = std::make_shared<Passphrases>(session.key_context(), std::nullopt);
    }
    may_be_locked_ = source_.emplace(session.key_context(), *argument, std::move(passphrases)).is_locked();
  }
  if (is_file_unclear && may_be_locked_) {
    throw Error{Reason::usage,
                "--passphrase-file could be for the signing key or for the data; add -r if it is for the key, or -p to "
                "encrypt to it"};
  }
}

const Signer* SigningOption::signer() {
  const auto get = [&] { return source_ ? &source_->signer() : nullptr; };
  if (data_ != DataFor::passphrase) { return get(); }
  return advising(Reason::passphrase_needed,
                  ", and there is no terminal to ask on; --passphrase-file is for the data here, so use `mdpc unlock` "
                  "or $MDPC_ASKPASS",
                  get);
}

}  // namespace mdpc::internal::cli
