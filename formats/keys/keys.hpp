// Keys and their encodings. docs/formats.md, "Keys", defines the bytes. Decoders throw an Error on any other bytes.
// A key's name is no part of its encoding: see key_name.hpp.
#pragma once

#include <string>

#include "core/kem/catalogue.hpp"
#include "formats/message/passphrase.hpp"
#include "formats/signature/signer.hpp"

namespace mdpc::internal {

/// "SHA256:" and unpadded base64.
std::string fingerprint_text(const Fingerprint& fingerprint);

/// The reverse. White space may surround it, and a name in quotes or a suite in brackets may follow, as in messages.
std::optional<Fingerprint> fingerprint_in(std::string_view text);

/// A key serves one of these, and never both.
enum class Purpose : std::uint8_t { encryption, signing };

inline Purpose purpose_of(const KeySuite& suite) {
  return &suite == &signing_suite ? Purpose::signing : Purpose::encryption;
}

/// For a key that was given for the purpose that it does not have.
Error wrong_purpose(const KeySuite& suite);

/// The suite with its key encapsulation. It throws wrong_purpose for the signing suite.
const Suite& for_encryption(const KeySuite& suite);

/// Whether some bytes are a public key of the suite.
bool is_public_key_of(const KeySuite& suite, ByteView bytes);

struct PublicKey {
  const KeySuite* suite;
  PublicBytes bytes;      ///< The suite's public key.
  std::string name = {};  // NOLINT(readability-redundant-member-init): most keys have none.

  static PublicKey decode(ByteView encoded);
  PublicBytes encode() const;

  Fingerprint fingerprint() const { return suite->fingerprint(bytes); }
  bool operator==(const PublicKey& other) const { return suite == other.suite && bytes == other.bytes; }
};

struct SecretKey {
  const KeySuite* suite;
  Fingerprint fingerprint;
  SecretBytes seed;
  std::string name = {};  // NOLINT(readability-redundant-member-init): most keys have none.

  static SecretKey decode(ByteView encoded);
  SecretBytes encode() const;

  /// Rebuilds the public key, and throws if the stored fingerprint is not its own.
  PublicKey public_key(const Kernels& kernels) const;

  /// It throws in the same way, and for a key that does not sign.
  std::unique_ptr<Signer> signer(const Kernels& kernels) const;
};

struct LockedKey {
  const KeySuite* suite;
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

  static KeyPair generate(const Kernels& kernels, const KeySuite& suite);
};

}  // namespace mdpc::internal
