// The public header's suites and keys.
#include "core/kem/catalogue.hpp"
#include "formats/keys/key_identity.hpp"
#include "keyring/recipients.hpp"
#include "library/errors.hpp"
#include "library/internals.hpp"
#include "library/standard_streams.hpp"

namespace mdpc::v1 {
namespace {

void write_text(std::ostream& stream, internal::ByteView text) {
  with_public_errors([&] {
    internal::StandardSink sink{stream};
    sink.write(text);
    sink.flush();
  });
}

}  // namespace

std::vector<Suite> suites() {
  std::vector<Suite> rows;
  for (const internal::Suite& suite : internal::all_suites()) {
    rows.push_back({std::string{suite.name}, suite.id, std::string{name_of(suite.standing)}, suite.security_bits,
                    &suite == &internal::default_suite()});
  }
  return rows;
}

std::vector<PublicKey> PublicKey::read(std::istream& text) {
  return with_public_errors([&] {
    internal::StandardSource source{text};
    auto file = internal::read_public_keys(kernels(), source);
    const auto skipped = std::make_shared<const std::vector<internal::Error>>(std::move(file.skipped));
    std::vector<PublicKey> keys;
    keys.reserve(file.keys.size());
    for (internal::PublicKey& key : file.keys) { keys.push_back(Internals::wrap(std::move(key), skipped)); }
    return keys;
  });
}

void PublicKey::write(std::ostream& text) const { write_text(text, internal::key_text(kernels(), *state_)); }

std::string PublicKey::suite() const { return std::string{state_->suite->name}; }

std::string PublicKey::fingerprint() const { return internal::fingerprint_text(state_->fingerprint()); }

bool PublicKey::is_signing() const { return purpose_of(*state_->suite) == internal::Purpose::signing; }

SecretKey SecretKey::generate(std::string_view suite, bool allow_insecure) {
  if (suite == internal::signing_suite.name) { return generate_signing(); }
  const internal::Suite* found = suite.empty() ? &internal::default_suite() : internal::find_suite(suite);
  if (found == nullptr) { throw Error{Failure::usage, "there is no suite of that name"}; }
  with_public_errors([&] { internal::require_allowed(*found, allow_insecure); });
  return Internals::wrap(internal::KeyPair::generate(kernels(), *found).secret_key);
}

SecretKey SecretKey::generate_signing() {
  return Internals::wrap(internal::KeyPair::generate(kernels(), internal::signing_suite).secret_key);
}

std::vector<SecretKey> SecretKey::read(std::istream& text, std::string_view passphrase) {
  return with_public_errors([&] {
    internal::StandardSource source{text};
    internal::Passphrase phrase{kernels(), internal::bytes_of(passphrase)};
    internal::KeyIdentity::Unlock unlock;
    if (!passphrase.empty()) {
      unlock = [&](const internal::LockedKey& key) { return key.unlock(phrase); };
    }
    std::vector<SecretKey> keys;
    for (internal::StoredKey& key : internal::read_secret_keys(kernels(), source).keys) {
      keys.push_back(Internals::wrap(internal::KeyIdentity{kernels(), std::move(key), unlock}.secret_key()));
    }
    return keys;
  });
}

void SecretKey::write(std::ostream& text, std::string_view passphrase) const {
  refuse_unfit(passphrase);
  const internal::SecretKey& key = *state_;
  internal::Passphrase phrase{kernels(), internal::bytes_of(passphrase)};
  write_text(text, with_public_errors([&] {
               return internal::key_text(
                   kernels(), passphrase.empty() ? internal::StoredKey{key} : internal::LockedKey::lock(key, phrase));
             }));
}

PublicKey SecretKey::public_key() const {
  return with_public_errors([&] { return Internals::wrap(state_->public_key(kernels())); });
}

bool SecretKey::is_signing() const { return purpose_of(*state_->suite) == internal::Purpose::signing; }

}  // namespace mdpc::v1
