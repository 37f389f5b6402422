// The C header's keys.
#include "library/c/streams.hpp"
#include "library/operations.hpp"

namespace mdpc::library {
namespace {

mdpc_keys generated(std::string_view suite, const char* name, bool allow_insecure) {
  if (name != nullptr) { internal::refuse_unfit_name(name); }
  internal::SecretKey key = generate_key(suite, allow_insecure);
  key.name = name != nullptr ? name : "";
  return {{}, {Internals::wrap(std::move(key))}, {}};
}

mdpc_keys public_keys_in(internal::ByteView text) {
  internal::MemorySource source{text};
  internal::KeyFile<internal::PublicKey> file = internal::read_public_keys(kernels(), source);
  mdpc_keys keys{{}, {}, std::move(file.skipped)};
  for (internal::PublicKey& key : file.keys) { keys.public_keys.push_back(Internals::wrap(std::move(key))); }
  return keys;
}

mdpc_keys secret_keys_in(internal::ByteView text, internal::ByteView passphrase) {
  internal::MemorySource source{text};
  internal::KeyFile<SecretKey> file = unlocked_keys_in(source, passphrase);
  return {{}, std::move(file.keys), std::move(file.skipped)};
}

mdpc_buffer public_text(const mdpc_keys& keys) {
  internal::PublicBytes text;
  for (const PublicKey& key : keys.public_halves()) {
    internal::append(text, internal::key_text(kernels(), Internals::of(key)));
  }
  return {std::move(text)};
}

mdpc_buffer secret_text(const mdpc_keys& keys, internal::ByteView passphrase) {
  internal::SecretBytes text;
  for (const SecretKey& key : keys.secrets()) { internal::append(text, secret_key_text(key, passphrase)); }
  return {std::move(text)};
}

}  // namespace
}  // namespace mdpc::library

using namespace mdpc::library;

std::vector<mdpc::PublicKey> mdpc_keys::public_halves() const {
  std::vector<mdpc::PublicKey> keys = public_keys;
  std::ranges::transform(secret_keys, std::back_inserter(keys), &mdpc::SecretKey::public_key);
  return keys;
}

const std::vector<mdpc::SecretKey>& mdpc_keys::secrets() const {
  if (secret_keys.empty()) {
    throw mdpc::internal::Error{mdpc::internal::Reason::public_not_secret,
                                "these are public keys, and a secret key is needed here"};
  }
  return secret_keys;
}

mdpc_status mdpc_keys_generate(mdpc_keys** keys, const char* suite, const char* name, uint32_t flags,
                               mdpc_error** error) {
  return giving(keys, "keys", error, [&] {
    refuse_other_flags(flags, MDPC_ALLOW_INSECURE);
    return generated(suite != nullptr ? suite : "", name, (flags & MDPC_ALLOW_INSECURE) != 0);
  });
}

mdpc_status mdpc_keys_generate_signing(mdpc_keys** keys, const char* name, mdpc_error** error) {
  return giving(keys, "keys", error, [&] { return generated(mdpc::internal::signing_suite.name, name, false); });
}

mdpc_status mdpc_keys_read_public(mdpc_keys** keys, const void* text, size_t size, mdpc_error** error) {
  return giving(keys, "keys", error, [&] { return public_keys_in(required_bytes(text, size, "text")); });
}

mdpc_status mdpc_keys_read_secret(mdpc_keys** keys, const void* text, size_t size, const void* passphrase,
                                  size_t passphrase_size, mdpc_error** error) {
  return giving(keys, "keys", error, [&] {
    return secret_keys_in(required_bytes(text, size, "text"),
                          required_bytes(passphrase, passphrase_size, "passphrase"));
  });
}

mdpc_status mdpc_keys_write_public(const mdpc_keys* keys, mdpc_buffer** text, mdpc_error** error) {
  return giving(text, "text", error, [&] { return public_text(required(keys, "keys")); });
}

mdpc_status mdpc_keys_write_secret(const mdpc_keys* keys, mdpc_buffer** text, mdpc_error** error) {
  return giving(text, "text", error, [&] { return secret_text(required(keys, "keys"), {}); });
}

mdpc_status mdpc_keys_write_locked(const mdpc_keys* keys, mdpc_buffer** text, const void* passphrase,
                                   size_t passphrase_size, mdpc_error** error) {
  return giving(text, "text", error, [&] {
    const mdpc::internal::ByteView phrase = required_bytes(passphrase, passphrase_size, "passphrase");
    check_new_passphrase(phrase);
    require_one_line(phrase);
    return secret_text(required(keys, "keys"), phrase);
  });
}

mdpc_status mdpc_keys_select(const mdpc_keys* keys, mdpc_keys** one, size_t index, mdpc_error** error) {
  return giving(one, "one", error, [&] {
    const mdpc_keys& all = required(keys, "keys");
    if (index < all.public_keys.size()) { return mdpc_keys{{all.public_keys[index]}, {}, {}}; }
    if (index < all.secret_keys.size()) { return mdpc_keys{{}, {all.secret_keys[index]}, {}}; }
    refuse(fmt::format("there is no key {}: the first is 0, and the last is {}", index,
                       all.public_keys.size() + all.secret_keys.size() - 1));
  });
}

void mdpc_keys_free(mdpc_keys* keys) { delete keys; }
