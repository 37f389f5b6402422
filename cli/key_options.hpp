// The options that name secret keys, passphrases and recipients, and what they come to in the keyring.
#pragma once

#include "cli/session.hpp"
#include "cli/syntax.hpp"
#include "keyring/keyring.hpp"
#include "keyring/secret_key_files.hpp"

namespace mdpc::internal::cli {

/// For the help of the commands that use it.
inline constexpr const char* default_key_note = "The default key is $MDPC_KEY, or else ~/.config/mdpc/key.";

void declare_passphrase_file(Syntax& syntax, std::optional<std::string>& path);

/// For a command that has been told to encrypt to a passphrase.
void refuse_recipients_beside_passphrase(std::span<const std::string> recipients);

/// -i and --passphrase-file.
void declare_secret_keys(Syntax& syntax, KeyChoice& choice);

/// For a command that takes one file of keys, as -i KEY or as KEY.
KeyChoice with_key_operand(KeyChoice choice, std::span<const std::string> operands, const std::string& command);

/// For a command that has no other use for standard input, and is about to take the default key. Whoever has piped a
/// key to it would otherwise take the result for that key's.
void warn_of_unread_input(Session& session, const std::string& advice);

/// The keys of -i, or else of $MDPC_SECRET_KEY, or else the default key. One passphrase may unlock them all.
/// Here and below, a run that has another use for the passphrase file brings its own `passphrases`.
std::unique_ptr<SecretKeyFiles> open_key_files(Session& session, const KeyChoice& choice,
                                               std::optional<Purpose> purpose,
                                               std::shared_ptr<Passphrases> passphrases = {});

/// The same, with that warning, for a command whose input is the key.
std::unique_ptr<SecretKeyFiles> open_keys_to_convert(Session& session, const KeyChoice& choice,
                                                     std::optional<Purpose> purpose);

/// All that a ciphertext may be opened with: see KeyChoice.
Keyring open_keyring(Session& session, const KeyChoice& choice, BoardUse use,
                     std::shared_ptr<Passphrases> passphrases = {});

/// The fingerprint that the argument of an option is, if it is one. It refuses one that is mistyped.
std::optional<Fingerprint> fingerprint_given_to(std::string_view option, const std::string& argument);

/// Whether an argument that is no file's name is meant as the text of public keys, however mangled.
bool looks_like_key_text(const std::string& argument);

/// The public keys of an argument that is a file, or else their text. Messages call that text by the name given.
KeyFile<PublicKey> read_keys_of_argument(Session& session, const std::string& argument,
                                         const std::string& name_of_text);

/// The keys of -r, each a file or a key's text, or else the default key's, under the rules of keyring/recipients.hpp.
/// It has warned of each that it skipped.
KeyFile<PublicKey> read_recipients(Session& session, std::span<const std::string> arguments, bool allow_insecure);

}  // namespace mdpc::internal::cli
