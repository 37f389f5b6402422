#include "cli/age_plugin/key_lines.hpp"

#include "cli/key_options.hpp"
#include "formats/age/keys.hpp"
#include "host/text.hpp"
#include "keyring/default_key.hpp"
#include "keyring/public_key_files.hpp"

namespace mdpc::internal::cli {
namespace {

/// All three commands take the default key, so that their lines belong together. Another key may have been meant.
void warn_of_other_keys(Session& session) {
  if (!has_default_key()) { return; }
  warn_of_unread_input(session, "to take the key from there, add -");
  if (has_key_in_environment()) {
    report_warning(
        fmt::format("$MDPC_SECRET_KEY is not read, and the default key {} is used", printable(find_default_key())));
  }
}

void append_line(SecretBytes& text, ByteView line) {
  const DeadStackWiper wiper;
  append(text, line);
  text.push_back('\n');
}

std::vector<PublicKey> public_keys_for_age(Session& session, const std::optional<std::string>& argument) {
  const std::vector<PublicKey> keys = argument ? read_keys_of_argument(session, *argument, "the key's text").keys
                                               : read_default_recipient(session.key_context());
  if (!argument) { warn_of_other_keys(session); }
  for (const PublicKey& key : keys) {
    concerning(key_title(key.fingerprint(), key.name), [&] { age::require_suite(key.suite->id); });
  }
  return keys;
}

}  // namespace

void print_recipients(Session& session, const std::optional<std::string>& public_keys) {
  SecretBytes text;
  for (const PublicKey& key : public_keys_for_age(session, public_keys)) {
    const SecretBytes line = age::encode_recipient(key);
    if (line.size() > age::longest_listed_recipient) {
      report_warning(fmt::format("a recipient of {} is too long for the files that age reads with -R; give it with -r",
                                 key.suite->name));
    }
    append_line(text, line);
  }
  session.print(text, Content::public_key);
}

void print_pointers(Session& session, const std::optional<std::string>& public_keys) {
  SecretBytes text;
  for (const PublicKey& key : public_keys_for_age(session, public_keys)) {
    append_line(text, age::encode_identity(key.fingerprint()));
  }
  session.print(text, Content::public_key);
}

void print_exported(Session& session, const std::optional<std::string>& secret_keys) {
  const std::string path = secret_keys ? *secret_keys : find_default_key();
  refuse_key_as_path(path, "--export takes a file, because other users can see arguments; - is standard input");
  if (!secret_keys) { warn_of_other_keys(session); }

  SecretBytes text;
  SecretKeyFiles files{session.key_context(), {&path, 1}, nullptr, Purpose::encryption};
  for (const SecretKeyFiles::Key& key : files.keys()) {
    append_line(text, concerning(key.file_name, [&] { return age::encode_identity(key.identity->stored()); }));
    if (key.identity->is_locked()) {
      report_warning(key.file_name +
                     ": the key stays locked, so this identity works only where someone types its passphrase");
    } else {
      files.public_half(key);  // It throws for a seed that is not that of the key's fingerprint.
    }
  }
  session.print(text, Content::secret_key);
}

}  // namespace mdpc::internal::cli
