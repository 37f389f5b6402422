// What anyone can read in a ciphertext or a key file. Nothing of it is authenticated.
#pragma once

#include <map>

#include "formats/keys/key_file.hpp"
#include "formats/message/layout.hpp"

namespace mdpc::internal {

struct FileFacts {
  bool is_armored;
  bool is_signed;
  std::size_t recipients;
  std::map<std::uint16_t, std::size_t> recipients_by_suite;
  Layout::Size size;
};

/// A raw message does not name its suite, so where its segments start is unknown.
struct RawMessageFacts {
  bool is_armored;
  std::uint64_t bytes;
};

struct KeyFacts {
  static KeyFacts of(const PublicKey& key) { return {"public_key", key.suite, key.fingerprint(), key.name}; }
  static KeyFacts of(const SecretKey& key) { return {"secret_key", key.suite, key.fingerprint, key.name}; }
  static KeyFacts of(const LockedKey& key) { return {"locked_secret_key", key.suite, key.fingerprint, key.name}; }

  const char* kind;
  const KeySuite* suite;
  Fingerprint fingerprint;
  std::string name;
};

struct Inspection {
  /// One ciphertext, or else the secret keys and then the public keys.
  std::vector<std::variant<FileFacts, RawMessageFacts, KeyFacts>> found;
  /// A cause for each thing that looks like a key or a ciphertext, and is not among those.
  std::vector<Error> skipped;
};

/// Of a binary file in a source that can jump, it reads only the header. If `note` is set, it hears of damage that was
/// met while the kind of a text was still unknown. Damage that matters is thrown afterwards.
Inspection inspect(const Kernels& kernels, Source& source, const std::function<void(const Error&)>& note = {});

}  // namespace mdpc::internal
