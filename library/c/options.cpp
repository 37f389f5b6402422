// The C header's options.
#include "library/c/handles.hpp"
#include "library/operations.hpp"

namespace mdpc::library {
namespace {

/// Options whose change has failed are not what their owner thinks, so the failure stays with them.
template <typename Change>
mdpc_status changing(mdpc_options* options, mdpc_error** error, Change change) noexcept {
  return guarded(error, [&] {
    required(options, "options").repeat_any_failure();
    try {
      change();
    } catch (...) {
      options->failure = std::current_exception();
      throw;
    }
  });
}

/// At least one.
template <typename Key>
std::vector<Key> those_for(internal::Purpose purpose, std::vector<Key> keys) {
  const internal::KeySuite& first = *Internals::of(keys.front()).suite;
  std::erase_if(keys, [&](const Key& key) { return purpose_of(*Internals::of(key).suite) != purpose; });
  if (keys.empty()) { throw internal::wrong_purpose(first); }
  return keys;
}

void add_recipients(mdpc_options& options, const mdpc_keys& keys) {
  for (PublicKey& key : those_for(internal::Purpose::encryption, keys.public_halves())) {
    if (options.recipient_fingerprints.insert(Internals::of(key).fingerprint()).second) {
      options.recipients.push_back(std::move(key));
    }
  }
  std::ranges::copy(keys.skipped, std::back_inserter(options.skipped_recipients));
  // As with the command, a public signing key counts as skipped, since its owner may be meant.
  for (const PublicKey& key : keys.public_keys) {
    if (!key.is_signing()) { continue; }
    options.skipped_recipients.push_back(internal::wrong_purpose(internal::signing_suite).located(key.fingerprint()));
  }
}

void set_signing_key(mdpc_options& options, const mdpc_keys& keys) {
  for (const SecretKey& key : those_for(internal::Purpose::signing, keys.secrets())) {
    if (options.signing_key && Internals::of(*options.signing_key).fingerprint != Internals::of(key).fingerprint) {
      refuse("there are several signing keys, and a file has one signer");
    }
    options.signing_key = key;
  }
}

}  // namespace
}  // namespace mdpc::library

using namespace mdpc::library;

void mdpc_options::repeat_any_failure() const {
  if (failure) { std::rethrow_exception(failure); }
}

const mdpc_options& mdpc_options::for_encrypting() const {
  repeat_any_failure();
  if (!secret_keys.empty() || !signers.empty() || range) {
    refuse("these options are for decrypting: they have keys to decrypt with, expected signers or a range");
  }
  if (!recipients.empty() && !passphrase.empty()) { refuse("a file is for a passphrase or for keys, and not both"); }
  return *this;
}

const mdpc_options& mdpc_options::for_decrypting() const {
  repeat_any_failure();
  if (!recipients.empty() || signing_key) {
    refuse("these options are for encrypting: they have recipients or a key to sign with");
  }
  return *this;
}

mdpc_status mdpc_options_new(mdpc_options** options, mdpc_error** error) {
  return giving(options, "options", error, [] { return mdpc_options{}; });
}

void mdpc_options_free(mdpc_options* options) { delete options; }

mdpc_status mdpc_options_encrypt_to(mdpc_options* options, const mdpc_keys* recipients, mdpc_error** error) {
  return changing(options, error, [&] { add_recipients(*options, required(recipients, "recipients")); });
}

mdpc_status mdpc_options_sign_with(mdpc_options* options, const mdpc_keys* secret_key, mdpc_error** error) {
  return changing(options, error, [&] { set_signing_key(*options, required(secret_key, "secret_key")); });
}

mdpc_status mdpc_options_decrypt_with(mdpc_options* options, const mdpc_keys* secret_keys, mdpc_error** error) {
  return changing(options, error, [&] {
    std::ranges::move(those_for(mdpc::internal::Purpose::encryption, required(secret_keys, "secret_keys").secrets()),
                      std::back_inserter(options->secret_keys));
  });
}

mdpc_status mdpc_options_expect_signers(mdpc_options* options, const mdpc_keys* signers, mdpc_error** error) {
  return changing(options, error, [&] {
    for (const auto& key : those_for(mdpc::internal::Purpose::signing, required(signers, "signers").public_halves())) {
      options->signers.insert(mdpc::Internals::of(key).fingerprint());
    }
  });
}

mdpc_status mdpc_options_expect_fingerprint(mdpc_options* options, const char* fingerprint, mdpc_error** error) {
  return changing(options, error,
                  [&] { options->signers.insert(parse_fingerprint(&required(fingerprint, "fingerprint"))); });
}

mdpc_status mdpc_options_set_range(mdpc_options* options, uint64_t offset, uint64_t length, mdpc_error** error) {
  return changing(options, error, [&] { options->range = mdpc::internal::range_from(offset, length); });
}

mdpc_status mdpc_options_set_passphrase(mdpc_options* options, const void* passphrase, size_t size,
                                        mdpc_error** error) {
  return changing(options, error, [&] {
    const mdpc::internal::ByteView text = required_bytes(passphrase, size, "passphrase");
    refuse_empty_passphrase(text);
    options->passphrase = mdpc::internal::SecretBytes{text.begin(), text.end()};  // This wipes all of an earlier one.
  });
}

mdpc_status mdpc_options_set_flags(mdpc_options* options, uint32_t flags, mdpc_error** error) {
  return changing(options, error, [&] {
    refuse_other_flags(flags, MDPC_ARMOR | MDPC_RAW | MDPC_ALLOW_INSECURE);
    options->manner.armor = (flags & MDPC_ARMOR) != 0;
    options->manner.raw = (flags & MDPC_RAW) != 0;
    options->manner.allow_insecure = (flags & MDPC_ALLOW_INSECURE) != 0;
  });
}

mdpc_status mdpc_options_set_threads(mdpc_options* options, uint32_t threads, mdpc_error** error) {
  return changing(options, error, [&] {
    if (threads == 0) { refuse("the number of threads must be at least 1"); }
    options->manner.threads = threads;
  });
}
