// Files of secret keys, and the variable that may hold the text of one.
#pragma once

#include "formats/keys/key_identity.hpp"
#include "keyring/agent/agent_keys.hpp"
#include "keyring/passphrases.hpp"

namespace mdpc::internal {

/// A locked key's passphrase is asked for when that key is first needed, and then only once.
class SecretKeyFiles {
 public:
  struct Key {
    std::unique_ptr<KeyIdentity> identity;
    std::string file_name;
  };

  /// Where the keys are if no file is named.
  enum class Otherwise : std::uint8_t { default_key, environment };

  /// Named files are read at once, so that a mistake shows before any work. Other keys are read when they are first
  /// needed. With a purpose, it takes only the keys that have it, and refuses a file without any.
  SecretKeyFiles(KeyContext context, std::span<const std::string> paths, std::shared_ptr<Passphrases> passphrases,
                 std::optional<Purpose> purpose, Otherwise otherwise = Otherwise::default_key);

  /// In the order of their files.
  const std::vector<Key>& keys();
  bool has_been_read() const { return !keys_.empty(); }

  /// Rebuilt from the secret key, which unlocks it.
  PublicKey public_half(const Key& key) const;
  /// The same for all, except that the agent is asked for those that are locked.
  std::vector<PublicKey> public_keys();

  /// Those that are locked just now, or those that are not.
  std::vector<OfferedIdentity> offer(bool locked);

 private:
  void load(const std::string& path);
  void load_environment();
  void take_keys(Source& text, const std::string& name);

  KeyContext context_;
  std::shared_ptr<Passphrases> passphrases_;
  std::optional<Purpose> purpose_;
  Otherwise otherwise_;
  std::vector<Key> keys_;
};

}  // namespace mdpc::internal
