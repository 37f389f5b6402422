#include "keyring/public_key_files.hpp"

#include "host/files/input_file.hpp"
#include "host/text.hpp"
#include "keyring/default_key.hpp"
#include "keyring/secret_key_files.hpp"

namespace mdpc::internal {
namespace {

KeyFile<PublicKey> read_unchecked(KeyContext context, const std::string& path, Purpose purpose) {
  context.files.will_read(path, purpose == Purpose::signing ? "a signer's key" : "a recipient's key");
  InputFile file{path};
  return read_public_key_text(context, file, file.name(), purpose);
}

bool is_stale(const Kernels& kernels, const std::string& path, std::span<const PublicKey> keys) {
  const auto secret_path = std::filesystem::path{path}.replace_extension();
  if (!path.ends_with(".pub") || !names_regular_file(secret_path)) { return false; }
  try {
    InputFile file{secret_path};
    return std::ranges::none_of(read_secret_keys(kernels, file).keys, [&](const StoredKey& secret) {
      return std::ranges::count(keys, fingerprint_of(secret), &PublicKey::fingerprint) != 0;
    });
  } catch (const Error&) { return false; }  // Encrypting does not need it.
}

Error stale_public_key(const std::string& path) {
  return {Reason::stale_public_key, "it does not belong to the secret key beside it", printable(path)};
}

std::vector<PublicKey> derive_default_recipient(KeyContext context, const std::string& missing_path) {
  try {
    return SecretKeyFiles{context, {}, std::make_shared<Passphrases>(context, std::nullopt), Purpose::encryption}
        .public_keys();
  } catch (const Error& error) {
    if (error.reason() != Reason::passphrase_needed) { throw; }
    throw Error{Reason::no_public_half, "the default key's public half is missing, and the key is locked",
                printable(missing_path)};
  }
}

}  // namespace

KeyFile<PublicKey> read_public_key_text(KeyContext context, Source& text, const std::string& name, Purpose purpose) {
  KeyFile<PublicKey> contents = concerning(name, [&] { return read_public_keys(context.kernels, text, purpose); });
  for (Error& cause : contents.skipped) { cause = cause.about(name); }
  warn_of_skipped(context.prompter, name, contents.skipped);
  return contents;
}

KeyFile<PublicKey> read_public_key_file(KeyContext context, const std::string& path, Purpose purpose) {
  KeyFile<PublicKey> contents = read_unchecked(context, path, purpose);
  if (is_stale(context.kernels, path, contents.keys)) { context.prompter.warn(stale_public_key(path)); }
  return contents;
}

std::vector<PublicKey> read_default_recipient(KeyContext context) {
  const std::string secret_path = default_key_path();
  const std::string path = secret_path + ".pub";
  if (file_exists(secret_path) && !file_exists(path)) { return derive_default_recipient(context, path); }
  if (file_is_missing(path)) { throw Error{Reason::no_default_recipient, "there is no default key", printable(path)}; }
  std::vector<PublicKey> keys = read_unchecked(context, path, Purpose::encryption).keys;
  if (is_stale(context.kernels, path, keys)) { throw stale_public_key(path); }
  return keys;
}

}  // namespace mdpc::internal
