#include "cli/key_options.hpp"

#include "formats/armor/foreign.hpp"
#include "formats/armor/lookalikes.hpp"
#include "formats/armor/markers.hpp"
#include "host/streams/memory_stream.hpp"
#include "host/text.hpp"
#include "keyring/default_key.hpp"
#include "keyring/public_key_files.hpp"
#include "keyring/recipients.hpp"

namespace mdpc::internal::cli {
namespace {

void refuse_key_text(const KeyChoice& choice) {
  for (const std::string& path : choice.key_files) {
    refuse_key_as_path(path,
                       "-i takes a file, because other users can see arguments; put the text in $MDPC_SECRET_KEY, or "
                       "use -i <(printenv NAME)");
  }
}

}  // namespace

// It is never taken for a file's name: whoever could make such a file would choose the key.
std::optional<Fingerprint> fingerprint_given_to(std::string_view option, const std::string& argument) {
  if (const std::optional<Fingerprint> fingerprint = fingerprint_in(argument)) { return fingerprint; }
  const bool lacks_prefix = fingerprint_in("SHA256:" + argument) && !file_exists(argument);
  if (!lacks_prefix && !case_folded(argument).starts_with("sha256:")) { return std::nullopt; }
  throw Error{Reason::usage,
              fmt::format("{}: '{}' is no fingerprint: one is SHA256: and 43 characters, as `mdpc inspect` prints it",
                          option, printable(argument))};
}

bool looks_like_key_text(const std::string& argument) {
  if (argument.empty() || argument == "-" || file_exists(argument)) { return false; }
  return mentions_begin(bytes_of(argument)) || identify_foreign(bytes_of(argument)) ||
         has_lookalike(bytes_of(argument));
}

void declare_passphrase_file(Syntax& syntax, std::optional<std::string>& path) {
  syntax.value("--passphrase-file", "FILE", path, "Take the passphrase from FILE's first line");
}

void refuse_recipients_beside_passphrase(std::span<const std::string> recipients) {
  if (recipients.empty()) { return; }
  throw Error{Reason::usage, "a file is encrypted to a passphrase or to keys (-r), not to both"};
}

void declare_secret_keys(Syntax& syntax, KeyChoice& choice) {
  syntax.values("-i,--identity", "KEY", choice.key_files, "A file of secret keys; may be repeated");
  declare_passphrase_file(syntax, choice.passphrase_file);
}

KeyChoice with_key_operand(KeyChoice choice, std::span<const std::string> operands, const std::string& command) {
  choice.key_files.insert(choice.key_files.end(), operands.begin(), operands.end());
  refuse_key_text(choice);
  if (choice.key_files.size() > 1) { throw Error{Reason::usage, command + " takes one -i, or one KEY"}; }
  return choice;
}

void warn_of_unread_input(Session& session, const std::string& advice) {
  if (!is_input_redirected() || session.key_context().files.has_standard_input()) { return; }
  report_warning(fmt::format("standard input is not read, and the default key {} is used; {}",
                             printable(find_default_key()), advice));
}

std::unique_ptr<SecretKeyFiles> open_key_files(Session& session, const KeyChoice& choice,
                                               std::optional<Purpose> purpose,
                                               std::shared_ptr<Passphrases> passphrases) {
  refuse_key_text(choice);
  if (!passphrases) { passphrases = std::make_shared<Passphrases>(session.key_context(), choice.passphrase_file); }
  passphrases->reuse_between_keys();
  using enum SecretKeyFiles::Otherwise;
  return std::make_unique<SecretKeyFiles>(session.key_context(), choice.key_files, std::move(passphrases), purpose,
                                          has_key_in_environment() ? environment : default_key);
}

std::unique_ptr<SecretKeyFiles> open_keys_to_convert(Session& session, const KeyChoice& choice,
                                                     std::optional<Purpose> purpose) {
  auto files = open_key_files(session, choice, purpose);
  if (choice.key_files.empty() && !has_key_in_environment()) {
    warn_of_unread_input(session, "-i - takes a key from there");
  }
  return files;
}

Keyring open_keyring(Session& session, const KeyChoice& choice, BoardUse use,
                     std::shared_ptr<Passphrases> passphrases) {
  refuse_key_text(choice);
  if (!choice.key_files.empty() && !choice.board.port && (choice.board.slot || choice.board.pin_file)) {
    throw Error{Reason::usage, "beside -i, --slot and --pin-file need --device"};
  }
  return {session.key_context(), choice, use, std::move(passphrases)};
}

KeyFile<PublicKey> read_keys_of_argument(Session& session, const std::string& argument,
                                         const std::string& name_of_text) {
  if (!looks_like_key_text(argument)) {
    return read_public_key_file(session.key_context(), argument, Purpose::encryption);
  }
  MemorySource text{bytes_of(argument)};
  return read_public_key_text(session.key_context(), text, name_of_text, Purpose::encryption);
}

KeyFile<PublicKey> read_recipients(Session& session, std::span<const std::string> arguments, bool allow_insecure) {
  RecipientList list{session.prompter()};
  std::vector<Error> skipped;
  const auto add = [&](KeyFile<PublicKey> file) {
    for (PublicKey& key : file.keys) { list.add(std::move(key)); }
    std::ranges::move(file.skipped, std::back_inserter(skipped));
  };
  if (arguments.empty()) { add({read_default_recipient(session.key_context()), {}}); }
  std::set<std::string> seen;
  for (const std::string& argument : arguments) {
    if (seen.insert(argument).second) { add(read_keys_of_argument(session, argument, "the text given to -r")); }
  }
  return {std::move(list).approved(allow_insecure), std::move(skipped)};
}

}  // namespace mdpc::internal::cli
