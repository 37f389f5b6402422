// The public header's functions.
#include <deque>

#include "core/kem/catalogue.hpp"
#include "formats/file/encryption.hpp"
#include "formats/keys/key_identity.hpp"
#include "keyring/recipients.hpp"
#include "keyring/secret_text.hpp"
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

void refuse_unfit(std::string_view passphrase) {
  with_public_errors([&] { internal::refuse_unfit_secret(internal::bytes_of(passphrase), "passphrase"); });
}

template <typename Convert>
void convert(std::ostream& output, std::istream& input, const Options& options, Convert action) {
  with_public_errors([&] {
    internal::StandardSource source{input};
    internal::StandardSink sink{output};
    action(internal::Engine{kernels(), std::max(options.threads, 1U)}, sink, source);
    sink.flush();
  });
}

void encrypt_to(std::ostream& output, std::istream& input, std::span<internal::Recipient* const> to,
                const Options& options) {
  convert(output, input, options, [&](const internal::Engine& engine, internal::Sink& sink, internal::Source& source) {
    internal::encrypt(engine, sink, source, to, {.raw = options.raw, .armored = options.armor});
  });
}

void decrypt_as(std::ostream& output, std::istream& input, const std::vector<internal::Identity*>& as,
                const Options& options) {
  convert(output, input, options, [&](const internal::Engine& engine, internal::Sink& sink, internal::Source& source) {
    internal::decrypt(engine, sink, source, internal::among(as), options.raw);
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

SecretKey SecretKey::generate(std::string_view suite, bool allow_insecure) {
  const internal::Suite* found = suite.empty() ? &internal::default_suite() : internal::find_suite(suite);
  if (found == nullptr) { throw Error{Failure::usage, "there is no suite of that name"}; }
  with_public_errors([&] { internal::require_allowed(*found, allow_insecure); });
  return Internals::wrap(internal::KeyPair::generate(kernels(), *found).secret_key);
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
  if (recipients.empty()) { throw Error{Failure::usage, "there is no recipient"}; }
  if (options.raw && recipients.size() > 1) {
    throw Error{Failure::usage, "a raw message is for exactly one public key"};
  }
  internal::UnattendedPrompter prompter;
  const internal::Recipients to = internal::local_recipients(kernels(), approved_keys(prompter, recipients, options));
  encrypt_to(ciphertext, data, to.all(), options);
}

void encrypt_with_passphrase(std::ostream& ciphertext, std::istream& data, std::string_view passphrase,
                             const Options& options) {
  if (passphrase.empty()) { throw Error{Failure::usage, Reason::empty_passphrase, "a passphrase must not be empty"}; }
  refuse_unfit(passphrase);
  internal::Passphrase phrase{kernels(), internal::bytes_of(passphrase)};
  encrypt_to(ciphertext, data, std::array<internal::Recipient*, 1>{&phrase}, options);
}

void decrypt(std::ostream& data, std::istream& ciphertext, const std::vector<SecretKey>& keys, const Options& options) {
  if (keys.empty()) { throw Error{Failure::usage, "there is no key"}; }
  std::deque<internal::KeyIdentity> owned;
  std::vector<internal::Identity*> borrowed;
  borrowed.reserve(keys.size());
  for (const SecretKey& key : keys) { borrowed.push_back(&owned.emplace_back(kernels(), Internals::of(key))); }
  decrypt_as(data, ciphertext, borrowed, options);
}

void decrypt_with_passphrase(std::ostream& data, std::istream& ciphertext, std::string_view passphrase,
                             const Options& options) {
  if (options.raw) { throw Error{Failure::usage, "a raw message needs a key, not a passphrase"}; }
  internal::Passphrase phrase{kernels(), internal::bytes_of(passphrase)};
  decrypt_as(data, ciphertext, {&phrase}, options);
}

}  // namespace mdpc::v1
