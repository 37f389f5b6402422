// Files of secret keys as a key source.
#pragma once

#include "formats/keys/key_identity.hpp"
#include "keyring/key_source.hpp"
#include "keyring/passphrases.hpp"

namespace mdpc::internal {

/// A locked key's passphrase is asked for when that key is first needed, and then only once.
class SecretKeyFiles final : public KeySource {
 public:
  struct Key {
    std::unique_ptr<KeyIdentity> identity;
    std::string file_name;
  };

  /// Named files are read at once, so that a mistake shows before any work. Without any, the default key is read when
  /// it is first needed.
  SecretKeyFiles(KeyContext context, std::span<const std::string> paths, std::shared_ptr<Passphrases> passphrases);

  /// In the order of their files.
  const std::vector<Key>& keys();
  /// Rebuilt from those, which unlocks them.
  std::vector<PublicKey> public_keys();

  /// Those that are not locked come first, so that nobody is asked for a passphrase if a plain key will do.
  std::vector<OfferedIdentity> offer() override;

 private:
  void load(const std::string& path);
  PublicKey public_half(const Key& key) const;

  KeyContext context_;
  std::shared_ptr<Passphrases> passphrases_;
  std::vector<Key> keys_;
};

}  // namespace mdpc::internal
