#include "keyring/secret_key_files.hpp"

#include <set>

#include "formats/keys/key_recipient.hpp"
#include "host/files/input_file.hpp"
#include "keyring/default_key.hpp"

namespace mdpc::internal {

SecretKeyFiles::SecretKeyFiles(KeyContext context, std::span<const std::string> paths,
                               std::shared_ptr<Passphrases> passphrases)
    : context_{context}, passphrases_{std::move(passphrases)} {
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    if (seen.insert(path).second) { load(path); }
  }
}

void SecretKeyFiles::load(const std::string& path) {
  context_.files.will_read(path, "a key");
  InputFile file{path};
  const auto unlock = [this, name = file.name()](const LockedKey& key) { return passphrases_->unlock(key, name); };
  auto [keys, skipped] = concerning(file.name(), [&] { return read_secret_keys(context_.kernels, file); });
  warn_of_skipped(context_.prompter, file.name(), skipped);
  for (StoredKey& key : keys) {
    context_.prompter.inform(
        fmt::format("key {} from {}", key_title(fingerprint_of(key), name_of_key(key)), file.name()));
    keys_.push_back({std::make_unique<KeyIdentity>(context_.kernels, std::move(key), unlock), file.name()});
  }
  if (file.status().is_regular() && file.status().others_can_read()) {
    context_.prompter.warn({Reason::io, "others can read this secret key; use chmod 600", file.name()});
  }
}

const std::vector<SecretKeyFiles::Key>& SecretKeyFiles::keys() {
  if (keys_.empty()) { load(find_default_key()); }
  return keys_;
}

PublicKey SecretKeyFiles::public_half(const Key& key) const {
  return concerning(key.file_name, [&] { return key.identity->secret_key().public_key(context_.kernels); });
}

std::vector<PublicKey> SecretKeyFiles::public_keys() {
  std::vector<PublicKey> halves;
  for (const Key& key : keys()) { halves.push_back(public_half(key)); }
  return halves;
}

std::vector<OfferedIdentity> SecretKeyFiles::offer() {
  std::vector<OfferedIdentity> offered;
  for (const bool locked : {false, true}) {
    for (const Key& key : keys()) {
      if (key.identity->is_locked() == locked) {
        const auto recipient = [this, &key] {
          return std::make_unique<KeyRecipient>(context_.kernels, public_half(key));
        };
        offered.push_back(
            {key.identity.get(), key.identity->fingerprint(), key.file_name, key.identity->name(), {}, recipient});
      }
    }
  }
  return offered;
}

}  // namespace mdpc::internal
