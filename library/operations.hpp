// The work behind both public headers, over sources and sinks. It is not exported, and throws either kind of Error.
#pragma once

#include "formats/file/encryption.hpp"
#include "formats/keys/key_identity.hpp"
#include "keyring/recipients.hpp"
#include "library/internals.hpp"

namespace mdpc::library {

/// What warnings call a text of keys, whose name the library does not know.
inline constexpr const char* key_file_place = "a file of keys";

/// Without a suite's name, in the default suite.
internal::SecretKey generate_key(std::string_view suite, bool allow_insecure);

/// Every secret key in a text. Without a passphrase, a locked one is refused.
internal::KeyFile<SecretKey> unlocked_keys_in(internal::Source& text, internal::ByteView passphrase);

void refuse_empty_passphrase(internal::ByteView passphrase);

/// Throws for a new passphrase that is empty, or that could not be typed again.
void check_new_passphrase(internal::ByteView passphrase);

/// The text of a secret key. A passphrase that is not empty locks it.
internal::SecretBytes secret_key_text(const SecretKey& key, internal::ByteView passphrase);

/// Throws for text that is none.
internal::Fingerprint parse_fingerprint(std::string_view text);

/// One encryption. To make it refuses what is wrong with the recipients, before any stream is touched.
class Encryption {
 public:
  Encryption(const std::vector<PublicKey>& recipients, const Options& options);
  Encryption(internal::ByteView passphrase, const Options& options);

  std::uint64_t ciphertext_bytes(std::uint64_t data_bytes, bool is_signed) const;

  /// The signing key may be null.
  void run(internal::Sink& ciphertext, internal::Source& data, const SecretKey* signing_key) const;

 private:
  internal::Form form() const { return {.raw = options_.raw, .armored = options_.armor}; }

  Options options_;
  internal::Recipients recipients_;
};

/// The recipients that an encryption would have. The prompter is told of those that call for caution.
std::vector<internal::PublicKey> approved_keys(internal::Prompter& prompter, const std::vector<PublicKey>& recipients,
                                               const Options& options);

/// One decryption. To make it refuses what is wrong with the keys, before any stream is touched.
class Decryption {
 public:
  struct Outcome {
    std::optional<Stamp> stamp;
    std::vector<internal::Error> skipped;
  };

  /// Signing keys are passed over.
  Decryption(const std::vector<SecretKey>& keys, std::optional<internal::ByteView> passphrase, const Options& options);

  /// Without signers, a file may be unsigned or by anyone.
  Outcome run(internal::Sink& data, internal::Source& ciphertext, const std::set<internal::Fingerprint>& signers,
              internal::Range range = {});

 private:
  Options options_;
  std::vector<std::unique_ptr<internal::Identity>> identities_;
};

}  // namespace mdpc::library
