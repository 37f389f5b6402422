#include "keyring/secret_key_files.hpp"

#include <set>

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
    context_.prompter.inform(fmt::format("key {} from {}", fingerprint_text(fingerprint_of(key)), file.name()));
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

std::vector<PublicKey> SecretKeyFiles::public_keys() {
  std::vector<PublicKey> halves;
  for (const Key& key : keys()) {
    halves.push_back(
        concerning(key.file_name, [&] { return key.identity->secret_key().public_key(context_.kernels); }));
  }
  return halves;
}

std::vector<OfferedIdentity> SecretKeyFiles::offer() {
  std::vector<OfferedIdentity> offered;
  for (const bool locked : {false, true}) {
    for (const auto& [identity, file_name] : keys()) {
      if (identity->is_locked() == locked) {
        offered.push_back({identity.get(), identity->fingerprint(), file_name, {}});
      }
    }
  }
  return offered;
}

}  // namespace mdpc::internal
