// What lies behind the C header's handles.
#pragma once

#include <exception>
#include <variant>

#include "formats/message/layout.hpp"
#include "library/c/boundary.hpp"

struct mdpc_buffer {
  /// Only secrets are locked. A long ciphertext would use up what the system lets a process lock.
  std::variant<mdpc::internal::PublicBytes, mdpc::internal::SecretBytes> bytes;
};

struct mdpc_report {
  struct Fact {
    Fact(const char* its_name, std::string_view value) : name{its_name}, text{value} {}
    Fact(const char* its_name, std::uint64_t value) : name{its_name}, text{std::to_string(value)}, number{value} {}

    std::string_view name;
    std::string text;
    std::uint64_t number = 0;
  };
  using Item = std::vector<Fact>;

  std::vector<Item> items;
  std::vector<mdpc::internal::Error> warnings;
};

struct mdpc_keys {
  /// Those of the secret keys, if it has any.
  std::vector<mdpc::PublicKey> public_halves() const;
  /// Throws if it has public keys.
  const std::vector<mdpc::SecretKey>& secrets() const;

  /// Exactly one of the two is empty.
  std::vector<mdpc::PublicKey> public_keys;
  std::vector<mdpc::SecretKey> secret_keys;
  std::vector<mdpc::internal::Error> skipped;
};

struct mdpc_options {
  /// Both throw if a change has failed, or if there are options for the other direction.
  const mdpc_options& for_encrypting() const;
  const mdpc_options& for_decrypting() const;
  void repeat_any_failure() const;

  std::vector<mdpc::PublicKey> recipients;  ///< Each once.
  std::set<mdpc::internal::Fingerprint> recipient_fingerprints;
  std::vector<mdpc::internal::Error> skipped_recipients;
  std::optional<mdpc::SecretKey> signing_key;

  std::vector<mdpc::SecretKey> secret_keys;
  std::set<mdpc::internal::Fingerprint> signers;
  std::optional<mdpc::internal::Range> range;

  mdpc::internal::SecretBytes passphrase;  ///< Empty if there is none.
  mdpc::Options manner;

  std::exception_ptr failure;
};
