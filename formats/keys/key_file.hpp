// Key files: any number of armored keys, with any text between them.
#pragma once

#include <functional>
#include <variant>

#include "formats/keys/key_name.hpp"
#include "formats/keys/keys.hpp"
#include "host/error.hpp"
#include "host/streams/stream.hpp"

namespace mdpc::internal {

inline constexpr std::size_t max_key_file_bytes = std::size_t{16} << 20;

/// Each takes pages of locked memory, and each is tried on every stanza of its suite.
inline constexpr std::size_t max_secret_keys_per_file = 4096;

using StoredKey = std::variant<SecretKey, LockedKey>;

inline const KeySuite& suite_of(const StoredKey& key) {
  return *std::visit([](const auto& stored) { return stored.suite; }, key);
}

inline Fingerprint fingerprint_of(const StoredKey& key) {
  return std::visit([](const auto& stored) { return stored.fingerprint; }, key);
}

inline std::string name_of_key(const StoredKey& key) {
  return std::visit([](const auto& stored) { return stored.name; }, key);
}

template <typename Key>
struct KeyFile {
  std::vector<Key> keys;
  /// A line and a cause for each thing that looks like a key, and is not among those. Whoever reads must tell of them.
  std::vector<Error> skipped;
};

/// Both read to the end, and return at least one key. If there is none, the Error says what the input is instead.
/// Among public keys, a line that starts with '#' is a comment.
///
/// With a purpose, they return only the keys that have it. Another public key counts as skipped, since its owner may be
/// meant. Another secret key is passed over in silence, so that one file can hold both of a person's keys.
KeyFile<PublicKey> read_public_keys(const Kernels& kernels, Source& source, std::optional<Purpose> purpose = {});
KeyFile<StoredKey> read_secret_keys(const Kernels& kernels, Source& source, std::optional<Purpose> purpose = {});

struct ChangedKeyFile {
  SecretBytes text;
  std::vector<Error> skipped;
};

/// A key file's text with `change` applied to each secret key. All other text stays as it is.
ChangedKeyFile change_secret_keys(const Kernels& kernels, Source& source,
                                  const std::function<StoredKey(StoredKey)>& change);

/// A key's block, below its name if it has one.
SecretBytes key_text(const Kernels& kernels, const PublicKey& key);
SecretBytes key_text(const Kernels& kernels, const StoredKey& key);

/// The same on one line. The name comes last there, because a '#' in front would make the key a comment.
SecretBytes key_line(const Kernels& kernels, const PublicKey& key);

}  // namespace mdpc::internal
