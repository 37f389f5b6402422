// The rules for whom a file may be encrypted to. The command and the library both follow them.
#pragma once

#include <set>

#include "formats/keys/keys.hpp"
#include "keyring/prompter.hpp"

namespace mdpc::internal {

/// Throws, with what is known against it, for a research suite that is not allowed.
void require_allowed(const Suite& suite, bool allow_insecure);

/// Warns, in one line, of a suite that may be used but should not be trusted.
void caution_about(Prompter& prompter, const KeySuite& suite);

/// Public keys in the order in which they were given, each once.
class RecipientList {
 public:
  explicit RecipientList(Prompter& prompter) : prompter_{prompter} {}

  /// Throws for a signing key, and once there are more than a header holds.
  void add(PublicKey key);

  /// The keys, after `require_allowed` and `caution_about` for each of their suites.
  std::vector<PublicKey> approved(bool allow_insecure) &&;

 private:
  Prompter& prompter_;
  std::vector<PublicKey> keys_;
  std::set<Fingerprint> fingerprints_;
};

/// Owns the recipients that formats/ borrows.
class Recipients {
 public:
  void add(std::unique_ptr<Recipient> recipient) {
    borrowed_.push_back(owned_.emplace_back(std::move(recipient)).get());
  }
  std::span<Recipient* const> all() const { return borrowed_; }

 private:
  std::vector<std::unique_ptr<Recipient>> owned_;
  std::vector<Recipient*> borrowed_;
};

/// Recipients whose encapsulations are made in this process.
Recipients local_recipients(const Kernels& kernels, std::vector<PublicKey> keys);

}  // namespace mdpc::internal
