// What lies behind the public classes.
#pragma once

#include <set>

#include "formats/keys/keys.hpp"
#include "mdpc/mdpc.hpp"

namespace mdpc::v1 {

struct PublicKey::State : internal::PublicKey {
  /// What was skipped in the text that it came from. The keys of one text share this.
  std::shared_ptr<const std::vector<internal::Error>> skipped;
};
struct SecretKey::State : internal::SecretKey {};
struct Signers::State {
  std::set<internal::Fingerprint> fingerprints;
};

struct Internals {
  static PublicKey wrap(internal::PublicKey key, std::shared_ptr<const std::vector<internal::Error>> skipped = {}) {
    return PublicKey{std::make_shared<PublicKey::State>(PublicKey::State{std::move(key), std::move(skipped)})};
  }
  static SecretKey wrap(internal::SecretKey key) {
    return SecretKey{std::make_shared<SecretKey::State>(SecretKey::State{std::move(key)})};
  }
  static const internal::PublicKey& of(const PublicKey& key) { return *key.state_; }
  static const std::vector<internal::Error>* skipped_near(const PublicKey& key) { return key.state_->skipped.get(); }
  static const internal::SecretKey& of(const SecretKey& key) { return *key.state_; }
  static const std::set<internal::Fingerprint>& of(const Signers& signers) { return signers.state_->fingerprints; }
};

inline const internal::Kernels& kernels() { return internal::available_kernels().front(); }

}  // namespace mdpc::v1
