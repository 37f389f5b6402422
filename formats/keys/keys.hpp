// Keys and their encodings. docs/formats.md, "Keys", defines the bytes. Decoders throw an Error on any other bytes.
// A key's name is no part of its encoding: see key_name.hpp.
#pragma once

#include <string>

#include "formats/message/passphrase.hpp"

namespace mdpc::internal {

/// "SHA256:" and unpadded base64.
std::string fingerprint_text(const Fingerprint& fingerprint);

struct PublicKey {
  const Suite* suite;
  PublicBytes bytes;      ///< The suite's public key.
  std::string name = {};  // NOLINT(readability-redundant-member-init): most keys have none.

  static PublicKey decode(ByteView encoded);
  PublicBytes encode() const;

  Fingerprint fingerprint() const { return suite->fingerprint(bytes); }
  bool operator==(const PublicKey& other) const { return suite == other.suite && bytes == other.bytes; }
};

struct SecretKey {
  const Suite* suite;
  Fingerprint fingerprint;
  SecretBytes seed;
  std::string name = {};  // NOLINT(readability-redundant-member-init): most keys have none.

  static SecretKey decode(ByteView encoded);
  SecretBytes encode() const;

  /// Rebuilds the public key, and throws if the stored fingerprint is not its own.
  PublicKey public_key(const Kernels& kernels) const;
};

struct LockedKey {
  const Suite* suite;
  Fingerprint fingerprint;
  PublicBytes message;    ///< The seed, sealed with a passphrase.
  std::string name = {};  // NOLINT(readability-redundant-member-init): most keys have none.

  static LockedKey decode(ByteView encoded);
  PublicBytes encode() const;

  static LockedKey lock(const SecretKey& key, Passphrase& passphrase);

  /// For a wrong passphrase the first gives nothing, and the second throws the third.
  std::optional<SecretKey> try_unlock(Passphrase& passphrase) const;
  SecretKey unlock(Passphrase& passphrase) const;
  static Error wrong_passphrase() { return {Reason::wrong_passphrase, "wrong passphrase for this key"}; }
};

struct KeyPair {
  SecretKey secret_key;
  PublicKey public_key;

  static KeyPair generate(const Kernels& kernels, const Suite& suite);
};

}  // namespace mdpc::internal
