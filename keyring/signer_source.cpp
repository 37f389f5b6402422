#include "keyring/signer_source.hpp"

#include "host/files/input_file.hpp"
#include "keyring/agent/agent_signer.hpp"

namespace mdpc::internal {

SignerSource::SignerSource(KeyContext context, const std::string& path, std::shared_ptr<Passphrases> passphrases)
    : context_{context},
      file_{std::make_unique<SecretKeyFiles>(context, std::span{&path, 1}, std::move(passphrases), Purpose::signing)},
      fingerprint_{file_->keys().front().identity->fingerprint()} {
  const auto is_another = [&](const SecretKeyFiles::Key& key) { return key.identity->fingerprint() != fingerprint_; };
  if (std::ranges::any_of(file_->keys(), is_another)) {
    throw Error{Reason::usage, "it holds several signing keys, and a file has one signer; give each a file of its own",
                input_name(path)};
  }
}

const Signer* SignerSource::from_agent() {
  const agent::Client client;
  const std::vector<agent::HeldKey> keys = client.list();
  const auto held = std::ranges::find(keys, fingerprint_, [](const agent::HeldKey& key) { return key.id.fingerprint; });
  if (held == keys.end()) { return nullptr; }
  if (!with_agent_) {
    with_agent_ = concerning(fingerprint_text(fingerprint_),
                             [&] { return std::make_unique<AgentSigner>(context_.kernels, client, *held); });
    context_.prompter.inform(fmt::format("key {} from the agent", key_title(fingerprint_, held->name)));
  }
  return with_agent_.get();
}

const Signer& SignerSource::signer() {
  if (!file_) {
    if (const Signer* const held = from_agent()) { return *held; }
    throw Error{Reason::not_in_agent, "the agent does not hold this key", fingerprint_text(fingerprint_)};
  }
  try {
    if (const Signer* const held = is_locked() && !has_agent_failed_ ? from_agent() : nullptr) { return *held; }
  } catch (const Error& error) {
    has_agent_failed_ = true;
    context_.prompter.warn(error);
  }
  if (!here_) {
    const SecretKeyFiles::Key& key = file_->keys().front();
    here_ = concerning(key.file_name, [&] { return key.identity->secret_key().signer(context_.kernels); });
  }
  return *here_;
}

}  // namespace mdpc::internal
