// The C++ header's suites and keys.
#include "core/kem/catalogue.hpp"
#include "library/errors.hpp"
#include "library/operations.hpp"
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
  return with_public_errors([&] { return Internals::wrap(library::generate_key(suite, allow_insecure)); });
}

SecretKey SecretKey::generate_signing() { return generate(internal::signing_suite.name); }

std::vector<SecretKey> SecretKey::read(std::istream& text, std::string_view passphrase) {
  return with_public_errors([&] {
    internal::StandardSource source{text};
    return library::unlocked_keys_in(source, internal::bytes_of(passphrase)).keys;
  });
}

void SecretKey::write(std::ostream& text, std::string_view passphrase) const {
  refuse_unfit(passphrase);
  write_text(text, with_public_errors([&] { return library::secret_key_text(*this, internal::bytes_of(passphrase)); }));
}

PublicKey SecretKey::public_key() const {
  return with_public_errors([&] { return Internals::wrap(state_->public_key(kernels())); });
}

bool SecretKey::is_signing() const { return purpose_of(*state_->suite) == internal::Purpose::signing; }

}  // namespace mdpc::v1
