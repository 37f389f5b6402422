#include "keyring/secret_key_files.hpp"

#include <set>

#include "formats/armor/markers.hpp"
#include "formats/keys/key_recipient.hpp"
#include "host/files/input_file.hpp"
#include "host/key_text.hpp"
#include "host/process.hpp"
#include "host/streams/memory_stream.hpp"
#include "keyring/default_key.hpp"

namespace mdpc::internal {

SecretKeyFiles::SecretKeyFiles(KeyContext context, std::span<const std::string> paths,
                               std::shared_ptr<Passphrases> passphrases, std::optional<Purpose> purpose,
                               Otherwise otherwise)
    : context_{context}, passphrases_{std::move(passphrases)}, purpose_{purpose}, otherwise_{otherwise} {
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    if (seen.insert(path).second) { load(path); }
  }
}

void SecretKeyFiles::take_keys(Source& text, const std::string& name) {
  const auto unlock = [this, name](const LockedKey& key) { return passphrases_->unlock(key, name); };
  auto [keys, skipped] = concerning(name, [&] { return read_secret_keys(context_.kernels, text, purpose_); });
  warn_of_skipped(context_.prompter, name, skipped);
  for (StoredKey& key : keys) {
    context_.prompter.inform(fmt::format("key {} from {}", key_title(fingerprint_of(key), name_of_key(key)), name));
    keys_.push_back({std::make_unique<KeyIdentity>(context_.kernels, std::move(key), unlock), name});
  }
}

void SecretKeyFiles::load(const std::string& path) {
  context_.files.will_read(path, "a key");
  InputFile file{path};
  take_keys(file, file.name());
  if (file.status().is_regular() && file.status().others_can_read()) {
    context_.prompter.warn({Reason::io, "others can read this secret key; use chmod 600", file.name()});
  }
}

void SecretKeyFiles::load_environment() {
  const std::string_view value = secret_in_environment(secret_key_variable);
  MemorySource text{bytes_of(value)};
  try {
    take_keys(text, fmt::format("${}", secret_key_variable));
  } catch (const Error& error) {
    throw error.with_remark(!mentions_begin(bytes_of(value)) && !has_secret_key(value) && file_exists(value)
                                ? "It holds the name of a file, which belongs in $MDPC_KEY"
                                : "");
  }
}

const std::vector<SecretKeyFiles::Key>& SecretKeyFiles::keys() {
  if (keys_.empty()) { otherwise_ == Otherwise::environment ? load_environment() : load(find_default_key()); }
  return keys_;
}

PublicKey SecretKeyFiles::public_half(const Key& key) const {
  return concerning(key.file_name, [&] { return key.identity->secret_key().public_key(context_.kernels); });
}

std::vector<PublicKey> SecretKeyFiles::public_keys() {
  AgentKeys agent{context_};
  std::vector<PublicKey> halves;
  for (const Key& key : keys()) {
    const auto is_it = [&](const agent::HeldKey& held) { return held.id.fingerprint == key.identity->fingerprint(); };
    std::optional<PublicKey> from_agent = key.identity->is_locked() ? agent.public_key(is_it) : std::nullopt;
    halves.push_back(from_agent ? std::move(*from_agent) : public_half(key));
    halves.back().name = key.identity->name();
  }
  return halves;
}

std::vector<OfferedIdentity> SecretKeyFiles::offer(bool locked) {
  std::vector<OfferedIdentity> offered;
  for (const Key& key : keys()) {
    if (key.identity->is_locked() != locked) { continue; }
    const auto recipient = [this, &key] { return std::make_unique<KeyRecipient>(context_.kernels, public_half(key)); };
    offered.push_back(
        {key.identity.get(), key.identity->fingerprint(), key.file_name, key.identity->name(), {}, recipient});
  }
  return offered;
}

}  // namespace mdpc::internal
