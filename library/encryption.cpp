// The C++ header's functions that encrypt, sign and decrypt.
#include "library/errors.hpp"
#include "library/operations.hpp"
#include "library/standard_streams.hpp"

namespace mdpc::v1 {
namespace {

/// `to` is public keys or a passphrase. The signing key may be null.
template <typename To>
void encrypt_to(std::ostream& ciphertext, std::istream& data, const SecretKey* signing_key, const To& to,
                const Options& options) {
  with_public_errors([&] {
    const library::Encryption encryption{to, options};
    internal::StandardSource source{data};
    internal::StandardSink sink{ciphertext};
    encryption.run(sink, source, signing_key);
    sink.flush();
  });
}

std::optional<Stamp> decrypt_as(std::ostream& data, std::istream& ciphertext, const Signers& signers,
                                const std::vector<SecretKey>& keys, std::optional<internal::ByteView> passphrase,
                                const Options& options) {
  return with_public_errors([&] {
    library::Decryption decryption{keys, passphrase, options};
    internal::StandardSource source{ciphertext};
    internal::StandardSink sink{data};
    std::optional<Stamp> stamp = decryption.run(sink, source, Internals::of(signers)).stamp;
    sink.flush();
    return stamp;
  });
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
    if (seen.insert(skipped).second) { internal::warn_of_skipped(prompter, library::key_file_place, *skipped); }
  }
  with_public_errors([&] { library::approved_keys(prompter, recipients, options); });
  std::vector<std::string> lines;
  std::ranges::transform(prompter.warnings(), std::back_inserter(lines), &internal::Error::what);
  return lines;
}

void encrypt(std::ostream& ciphertext, std::istream& data, const std::vector<PublicKey>& recipients,
             const Options& options) {
  encrypt_to(ciphertext, data, nullptr, recipients, options);
}

void encrypt_with_passphrase(std::ostream& ciphertext, std::istream& data, std::string_view passphrase,
                             const Options& options) {
  encrypt_to(ciphertext, data, nullptr, internal::bytes_of(passphrase), options);
}

void sign_and_encrypt(std::ostream& ciphertext, std::istream& data, const SecretKey& signing_key,
                      const std::vector<PublicKey>& recipients, const Options& options) {
  encrypt_to(ciphertext, data, &signing_key, recipients, options);
}

void sign_and_encrypt_with_passphrase(std::ostream& ciphertext, std::istream& data, const SecretKey& signing_key,
                                      std::string_view passphrase, const Options& options) {
  encrypt_to(ciphertext, data, &signing_key, internal::bytes_of(passphrase), options);
}

Signers::Signers(const std::vector<PublicKey>& keys) : Signers{with_fingerprints(fingerprints_of_signing_keys(keys))} {}

Signers Signers::with_fingerprints(const std::vector<std::string>& fingerprints) {
  if (fingerprints.empty()) { throw Error{Failure::usage, "there is no signer"}; }
  auto state = std::make_shared<State>();
  for (const std::string& text : fingerprints) { state->fingerprints.insert(library::parse_fingerprint(text)); }
  return Signers{std::move(state)};
}

Signers Signers::anyone_or_nobody() { return Signers{std::make_shared<State>()}; }

std::optional<Stamp> decrypt_from(std::ostream& data, std::istream& ciphertext, const Signers& signers,
                                  const std::vector<SecretKey>& keys, const Options& options) {
  return decrypt_as(data, ciphertext, signers, keys, std::nullopt, options);
}

std::optional<Stamp> decrypt_from_with_passphrase(std::ostream& data, std::istream& ciphertext, const Signers& signers,
                                                  std::string_view passphrase, const Options& options) {
  return decrypt_as(data, ciphertext, signers, {}, internal::bytes_of(passphrase), options);
}

void decrypt(std::ostream& data, std::istream& ciphertext, const std::vector<SecretKey>& keys, const Options& options) {
  decrypt_from(data, ciphertext, Signers::anyone_or_nobody(), keys, options);
}

void decrypt_with_passphrase(std::ostream& data, std::istream& ciphertext, std::string_view passphrase,
                             const Options& options) {
  decrypt_from_with_passphrase(data, ciphertext, Signers::anyone_or_nobody(), passphrase, options);
}

}  // namespace mdpc::v1
