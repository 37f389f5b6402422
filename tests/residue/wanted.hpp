// Secrets to search memory for, in the forms that the product holds them in.
#pragma once

#include <set>
#include <unordered_map>

#include "formats/keys/key_file.hpp"

namespace mdpc::internal::test {

/// The first key of a key file. For the second function, it must not be locked.
StoredKey stored_in(const Kernels& kernels, ByteView text);
SecretKey key_in(const Kernels& kernels, ByteView text);

/// Plaintext or a passphrase that is as new to this process as `source` is. It repeats its first 32 bytes.
SecretBytes secret_from(std::string_view label, ByteView source, std::size_t bytes);

class Wanted {
 public:
  /// The seed, z, and h0 and h1 both sparse and dense.
  explicit Wanted(const SecretKey& key);

  /// k of a ciphertext to that key, with the error, m and the shared secrets that give it. Of a file, also the file key
  /// and the payload's key.
  void add_ciphertext(ByteView ciphertext);

  /// The seed, z, ρ', K, s1, s2 and t0 with their NTTs, and Ed25519's scalar and prefix.
  void add_signing_key(const SecretKey& key);

  /// The mask y of one of that key's signatures, and c·s1. With the signature, either gives s1 away.
  void add_signature(const SecretKey& key, const SpanSignature& signature);

  /// Any eleven bytes in a row of this count as a find, and so do eight that are aligned.
  void add(const std::string& name, ByteView secret);

  std::set<std::string> found_in(ByteView memory) const;

 private:
  void add_sparse(const std::string& name, SupportView support);
  void add_dense(const std::string& name, ByteView element);
  void add_polynomial(const std::string& name, const mldsa::Poly& w);
  void add_sources_of_k(ByteView encapsulation);

  SecretKey key_;
  PublicBytes z_;
  std::unordered_map<std::uint64_t, std::string> pieces_;
  std::array<std::vector<std::pair<std::string, PublicBytes>>, 256> patterns_;  ///< By their first byte.
};

}  // namespace mdpc::internal::test
