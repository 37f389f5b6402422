#include "library/operations.hpp"

#include "core/kem/catalogue.hpp"
#include "formats/file/size.hpp"
#include "keyring/secret_text.hpp"

namespace mdpc::library {
namespace {

internal::Engine engine_for(const Options& options) { return {kernels(), std::max(options.threads, 1U)}; }

Stamp public_stamp(const internal::Stamp& stamp) {
  return {Internals::wrap(
              internal::PublicKey{&internal::signing_suite, {stamp.public_key.begin(), stamp.public_key.end()}}),
          stamp.file_id_text(), stamp.seconds_since_1970()};
}

}  // namespace

internal::SecretKey generate_key(std::string_view suite, bool allow_insecure) {
  if (suite == internal::signing_suite.name) {
    return internal::KeyPair::generate(kernels(), internal::signing_suite).secret_key;
  }
  const internal::Suite* found = suite.empty() ? &internal::default_suite() : internal::find_suite(suite);
  if (found == nullptr) { throw Error{Failure::usage, "there is no suite of that name"}; }
  internal::require_allowed(*found, allow_insecure);
  return internal::KeyPair::generate(kernels(), *found).secret_key;
}

internal::KeyFile<SecretKey> unlocked_keys_in(internal::Source& text, internal::ByteView passphrase) {
  internal::Passphrase phrase{kernels(), passphrase};
  internal::KeyIdentity::Unlock unlock;
  if (!passphrase.empty()) {
    unlock = [&](const internal::LockedKey& key) { return key.unlock(phrase); };
  }
  internal::KeyFile<internal::StoredKey> stored = internal::read_secret_keys(kernels(), text);
  std::vector<SecretKey> keys;
  keys.reserve(stored.keys.size());
  for (internal::StoredKey& key : stored.keys) {
    keys.push_back(Internals::wrap(internal::KeyIdentity{kernels(), std::move(key), unlock}.secret_key()));
  }
  return {std::move(keys), std::move(stored.skipped)};
}

void refuse_empty_passphrase(internal::ByteView passphrase) {
  if (passphrase.empty()) { throw Error{Failure::usage, Reason::empty_passphrase, "a passphrase must not be empty"}; }
}

void check_new_passphrase(internal::ByteView passphrase) {
  refuse_empty_passphrase(passphrase);
  internal::refuse_unfit_secret(passphrase, "passphrase");
}

internal::SecretBytes secret_key_text(const SecretKey& key, internal::ByteView passphrase) {
  if (passphrase.empty()) { return internal::key_text(kernels(), internal::StoredKey{Internals::of(key)}); }
  internal::Passphrase phrase{kernels(), passphrase};
  return internal::key_text(kernels(), internal::LockedKey::lock(Internals::of(key), phrase));
}

internal::Fingerprint parse_fingerprint(std::string_view text) {
  const std::optional<internal::Fingerprint> fingerprint = internal::fingerprint_in(text);
  if (!fingerprint) { throw Error{Failure::usage, "a fingerprint is SHA256: and 43 characters"}; }
  return *fingerprint;
}

std::vector<internal::PublicKey> approved_keys(internal::Prompter& prompter, const std::vector<PublicKey>& recipients,
                                               const Options& options) {
  internal::RecipientList list{prompter};
  for (const PublicKey& key : recipients) { list.add(Internals::of(key)); }
  return std::move(list).approved(options.allow_insecure);
}

Encryption::Encryption(const std::vector<PublicKey>& recipients, const Options& options) : options_{options} {
  if (recipients.empty()) { throw Error{Failure::usage, "there is no recipient"}; }
  if (options.raw && recipients.size() > 1) {
    throw Error{Failure::usage, "a raw message is for exactly one public key"};
  }
  internal::UnattendedPrompter prompter;
  recipients_ = internal::local_recipients(kernels(), approved_keys(prompter, recipients, options));
}

Encryption::Encryption(internal::ByteView passphrase, const Options& options) : options_{options} {
  check_new_passphrase(passphrase);
  recipients_.add(std::make_unique<internal::Passphrase>(kernels(), passphrase));
}

std::uint64_t Encryption::ciphertext_bytes(std::uint64_t data_bytes, bool is_signed) const {
  std::vector<std::uint16_t> suite_ids(recipients_.all().size());
  std::ranges::transform(recipients_.all(), suite_ids.begin(), &internal::Recipient::suite_id);
  return internal::ciphertext_bytes(suite_ids, data_bytes, form(), is_signed);
}

void Encryption::run(internal::Sink& ciphertext, internal::Source& data, const SecretKey* signing_key) const {
  const auto signer = signing_key != nullptr ? Internals::of(*signing_key).signer(kernels()) : nullptr;
  internal::encrypt(engine_for(options_), ciphertext, data, recipients_.all(), form(), signer.get());
}

Decryption::Decryption(const std::vector<SecretKey>& keys, std::optional<internal::ByteView> passphrase,
                       const Options& options)
    : options_{options} {
  if (keys.empty() && !passphrase) { throw Error{Failure::usage, "there is no key"}; }
  if (keys.empty() && options.raw) { throw Error{Failure::usage, "a raw message needs a key, not a passphrase"}; }
  for (const SecretKey& key : keys) {
    if (key.is_signing()) { continue; }
    identities_.push_back(std::make_unique<internal::KeyIdentity>(kernels(), Internals::of(key)));
  }
  if (passphrase) { identities_.push_back(std::make_unique<internal::Passphrase>(kernels(), *passphrase)); }
  if (identities_.empty()) { throw internal::wrong_purpose(internal::signing_suite); }
}

Decryption::Outcome Decryption::run(internal::Sink& data, internal::Source& ciphertext,
                                    const std::set<internal::Fingerprint>& signers, internal::Range range) {
  std::vector<internal::Identity*> borrowed(identities_.size());
  std::ranges::transform(identities_, borrowed.begin(), [](const auto& identity) { return identity.get(); });
  Outcome outcome;
  const internal::ExpectedSigners expected{signers,
                                           [&](const internal::Stamp& stamp) { outcome.stamp = public_stamp(stamp); }};
  outcome.skipped = internal::decrypt(engine_for(options_), data, ciphertext, internal::among(std::move(borrowed)),
                                      options_.raw, range, expected);
  return outcome;
}

}  // namespace mdpc::library
