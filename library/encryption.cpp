// The public header's functions that encrypt, sign and decrypt.
#include "formats/file/encryption.hpp"

#include <deque>

#include "formats/keys/key_identity.hpp"
#include "keyring/recipients.hpp"
#include "library/errors.hpp"
#include "library/internals.hpp"
#include "library/standard_streams.hpp"

namespace mdpc::v1 {
namespace {

template <typename Convert>
void convert(std::ostream& output, std::istream& input, const Options& options, Convert action) {
  with_public_errors([&] {
    internal::StandardSource source{input};
    internal::StandardSink sink{output};
    action(internal::Engine{kernels(), std::max(options.threads, 1U)}, sink, source);
    sink.flush();
  });
}

std::vector<internal::PublicKey> approved_keys(internal::Prompter& prompter, const std::vector<PublicKey>& recipients,
                                               const Options& options) {
  return with_public_errors([&] {
    internal::RecipientList list{prompter};
    for (const PublicKey& key : recipients) { list.add(Internals::of(key)); }
    return std::move(list).approved(options.allow_insecure);
  });
}

/// In these three, the signing key may be null.
void encrypt_to(std::ostream& output, std::istream& input, const SecretKey* signing_key,
                std::span<internal::Recipient* const> to, const Options& options) {
  convert(output, input, options, [&](const internal::Engine& engine, internal::Sink& sink, internal::Source& source) {
    const auto signer = signing_key != nullptr ? Internals::of(*signing_key).signer(engine.kernels) : nullptr;
    internal::encrypt(engine, sink, source, to, {.raw = options.raw, .armored = options.armor}, signer.get());
  });
}

void encrypt_to_keys(std::ostream& ciphertext, std::istream& data, const SecretKey* signing_key,
                     const std::vector<PublicKey>& recipients, const Options& options) {
  if (recipients.empty()) { throw Error{Failure::usage, "there is no recipient"}; }
  if (options.raw && recipients.size() > 1) {
    throw Error{Failure::usage, "a raw message is for exactly one public key"};
  }
  internal::UnattendedPrompter prompter;
  const internal::Recipients to = internal::local_recipients(kernels(), approved_keys(prompter, recipients, options));
  encrypt_to(ciphertext, data, signing_key, to.all(), options);
}

void encrypt_to_passphrase(std::ostream& ciphertext, std::istream& data, const SecretKey* signing_key,
                           std::string_view passphrase, const Options& options) {
  if (passphrase.empty()) { throw Error{Failure::usage, Reason::empty_passphrase, "a passphrase must not be empty"}; }
  refuse_unfit(passphrase);
  internal::Passphrase phrase{kernels(), internal::bytes_of(passphrase)};
  encrypt_to(ciphertext, data, signing_key, std::array<internal::Recipient*, 1>{&phrase}, options);
}

Stamp public_stamp(const internal::Stamp& stamp) {
  return {Internals::wrap(
              internal::PublicKey{&internal::signing_suite, {stamp.public_key.begin(), stamp.public_key.end()}}),
          stamp.file_id_text(), stamp.seconds_since_1970()};
}

std::optional<Stamp> decrypt_as(std::ostream& output, std::istream& input, const Signers& signers,
                                const std::vector<internal::Identity*>& as, const Options& options) {
  std::optional<Stamp> found;
  const internal::ExpectedSigners expected{Internals::of(signers),
                                           [&](const internal::Stamp& stamp) { found = public_stamp(stamp); }};
  convert(output, input, options, [&](const internal::Engine& engine, internal::Sink& sink, internal::Source& source) {
    internal::decrypt(engine, sink, source, internal::among(as), options.raw, {}, expected);
  });
  return found;
}

std::vector<std::string> fingerprints_of_signing_keys(const std::vector<PublicKey>& keys) {
  std::vector<std::string> fingerprints;
  for (const PublicKey& key : keys) {
    if (!key.is_signing()) { throw public_error(internal::wrong_purpose(*Internals::of(key).suite)); }
    fingerprints.push_back(key.fingerprint());
  }
  return fingerprints;
}

}  // namespace

std::vector<std::string> cautions(const std::vector<PublicKey>& recipients, const Options& options) {
  internal::UnattendedPrompter prompter;
  std::set<const std::vector<internal::Error>*> seen{nullptr};
  for (const PublicKey& key : recipients) {
    const std::vector<internal::Error>* skipped = Internals::skipped_near(key);
    if (seen.insert(skipped).second) { internal::warn_of_skipped(prompter, "a file of keys", *skipped); }
  }
  approved_keys(prompter, recipients, options);
  std::vector<std::string> lines;
  std::ranges::transform(prompter.warnings(), std::back_inserter(lines), &internal::Error::what);
  return lines;
}

void encrypt(std::ostream& ciphertext, std::istream& data, const std::vector<PublicKey>& recipients,
             const Options& options) {
  encrypt_to_keys(ciphertext, data, nullptr, recipients, options);
}

void encrypt_with_passphrase(std::ostream& ciphertext, std::istream& data, std::string_view passphrase,
                             const Options& options) {
  encrypt_to_passphrase(ciphertext, data, nullptr, passphrase, options);
}

void sign_and_encrypt(std::ostream& ciphertext, std::istream& data, const SecretKey& signing_key,
                      const std::vector<PublicKey>& recipients, const Options& options) {
  encrypt_to_keys(ciphertext, data, &signing_key, recipients, options);
}

void sign_and_encrypt_with_passphrase(std::ostream& ciphertext, std::istream& data, const SecretKey& signing_key,
                                      std::string_view passphrase, const Options& options) {
  encrypt_to_passphrase(ciphertext, data, &signing_key, passphrase, options);
}

Signers::Signers(const std::vector<PublicKey>& keys) : Signers{with_fingerprints(fingerprints_of_signing_keys(keys))} {}

Signers Signers::with_fingerprints(const std::vector<std::string>& fingerprints) {
  if (fingerprints.empty()) { throw Error{Failure::usage, "there is no signer"}; }
  auto state = std::make_shared<State>();
  for (const std::string& text : fingerprints) {
    const std::optional<internal::Fingerprint> fingerprint = internal::fingerprint_in(text);
    if (!fingerprint) { throw Error{Failure::usage, "a fingerprint is SHA256: and 43 characters"}; }
    state->fingerprints.insert(*fingerprint);
  }
  return Signers{std::move(state)};
}

Signers Signers::anyone_or_nobody() { return Signers{std::make_shared<State>()}; }

std::optional<Stamp> decrypt_from(std::ostream& data, std::istream& ciphertext, const Signers& signers,
                                  const std::vector<SecretKey>& keys, const Options& options) {
  if (keys.empty()) { throw Error{Failure::usage, "there is no key"}; }
  std::deque<internal::KeyIdentity> owned;
  std::vector<internal::Identity*> borrowed;
  for (const SecretKey& key : keys) {
    if (!key.is_signing()) { borrowed.push_back(&owned.emplace_back(kernels(), Internals::of(key))); }
  }
  if (borrowed.empty()) { throw public_error(internal::wrong_purpose(internal::signing_suite)); }
  return decrypt_as(data, ciphertext, signers, borrowed, options);
}

std::optional<Stamp> decrypt_from_with_passphrase(std::ostream& data, std::istream& ciphertext, const Signers& signers,
                                                  std::string_view passphrase, const Options& options) {
  if (options.raw) { throw Error{Failure::usage, "a raw message needs a key, not a passphrase"}; }
  internal::Passphrase phrase{kernels(), internal::bytes_of(passphrase)};
  return decrypt_as(data, ciphertext, signers, {&phrase}, options);
}

void decrypt(std::ostream& data, std::istream& ciphertext, const std::vector<SecretKey>& keys, const Options& options) {
  decrypt_from(data, ciphertext, Signers::anyone_or_nobody(), keys, options);
}

void decrypt_with_passphrase(std::ostream& data, std::istream& ciphertext, std::string_view passphrase,
                             const Options& options) {
  decrypt_from_with_passphrase(data, ciphertext, Signers::anyone_or_nobody(), passphrase, options);
}

}  // namespace mdpc::v1
