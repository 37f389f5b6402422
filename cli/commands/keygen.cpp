// `mdpc keygen`: makes a key pair, here or on a board.
#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/consent.hpp"
#include "cli/key_options.hpp"
#include "core/kem/catalogue.hpp"
#include "host/files/directories.hpp"
#include "host/files/input_file.hpp"
#include "host/text.hpp"
#include "keyring/default_key.hpp"
#include "keyring/recipients.hpp"

namespace mdpc::internal::cli {
namespace {

Error public_half_lost(const Error& cause, const std::string& secret_place, const std::string& command) {
  return cause.with_remark(
      fmt::format("The new secret key is in {}; get its public key with `{}`", secret_place, command));
}

std::string fingerprint_line(const PublicKey& key) {
  return fmt::format("Fingerprint: {} ({})", key_title(key.fingerprint(), key.name), key.suite->name);
}

/// The secret keys that replacing a file would lose, and what that costs, in words. Nothing if there are none.
std::optional<std::string> secret_keys_at(const Kernels& kernels, const Destination& place) {
  const std::string cost = ". Replacing it loses every file that no other key opens";
  if (!place.existing || place.descriptor) { return std::nullopt; }
  const std::optional<HeldKeys> held = keys_in_file(place.path, *place.existing, place.name);
  if (!held) { return "what may be a secret key" + cost; }
  if (held != HeldKeys::secret) { return std::nullopt; }
  InputFile file{place.path};
  try {
    const std::vector<StoredKey> keys = read_secret_keys(kernels, file).keys;
    const std::string first = "the secret key " + key_title(fingerprint_of(keys.front()), name_of_key(keys.front()));
    if (keys.size() > 1) { return fmt::format("{} and {} more{}", first, keys.size() - 1, cost); }
    const bool signs = purpose_of(suite_of(keys.front())) == Purpose::signing;
    return first + (signs ? ". Once it is replaced, all who expect that signer will refuse your new files" : cost);
  } catch (const Error&) { return "a secret key" + cost; }
}

/// Two files cannot appear at once. Both are made ready first, and the secret key leads, since the other follows from
/// it.
void commit_pair(Output& secret_file, Output& public_file) {
  secret_file.prepare();
  public_file.prepare();
  const SignalsDeferred deferred;
  std::exception_ptr unsynced;
  try {
    secret_file.commit();
  } catch (const Error&) {
    if (!secret_file.has_moved_in()) { throw; }
    unsynced = std::current_exception();  // An old public key must still not stay beside the new secret one.
  }
  try {
    public_file.commit();
  } catch (const Error& error) { throw public_half_lost(error, secret_file.name(), "mdpc pubkey"); }
  if (unsynced) { std::rethrow_exception(unsynced); }
}

class KeygenCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    syntax.value("-s,--suite", "SUITE", suite_, fmt::format("One of `mdpc suites`; default {}", default_suite().name));
    declare_allow_insecure(syntax, allow_insecure_);
    syntax.flag("--signing", signing_, "Make a key that signs, and cannot decrypt; needs -o");
    syntax.value("-o,--output", "KEY", output_, "Write KEY and KEY.pub; - prints the secret key");
    syntax.value("-C,--name", "NAME", name_, "Write NAME above the key, as a label");
    syntax.flag("-p,--passphrase", passphrase_, "Lock the secret key with a passphrase");
    declare_passphrase_file(syntax, passphrase_file_);
    syntax.flag("-f,--force", force_, "Replace an existing key, and lose what it opens");
    declare_optional_board(syntax, board_, "Make and keep the key");
    syntax.usage(
        "keygen [-s SUITE] [-o KEY] [-C NAME] [-p] [-f]\n"
        "       mdpc keygen --signing -o KEY [-C NAME] [-p] [-f]",
        fmt::format("Without -o it makes the default key. On a terminal, -f asks before it replaces a key.\n"
                    "To lock a key that exists, use `mdpc passwd`.\n{}",
                    default_key_note));
  }

  int run(Session& session) override {
    if (name_) { refuse_unfit_name(*name_); }
    if (signing_) {
      check_signing_usage();
      generate_here(session, signing_suite);
      return 0;
    }
    const Suite& suite = suite_ ? suite_named(*suite_) : default_suite();
    require_allowed(suite, allow_insecure_);
    if (board_.port) {
      generate_on_board(session, suite);
    } else {
      generate_here(session, suite);
    }
    return 0;
  }

 private:
  bool wants_passphrase() const { return passphrase_ || passphrase_file_; }

  void check_signing_usage() const {
    if (board_.port) { throw Error{Reason::usage, "boards do not sign; leave out --device"}; }
    if (suite_ && suite_ != signing_suite.name) {
      throw Error{Reason::usage, fmt::format("a signing key's suite is {}; leave out -s", signing_suite.name)};
    }
    if (!output_) {
      throw Error{Reason::usage, "keygen --signing needs -o KEY, because the default key is the one that decrypts"};
    }
    if (is_place_of_default_key(*output_)) {
      throw Error{Reason::usage, "this is the place of the default key, which has to decrypt; choose another name",
                  printable(*output_)};
    }
  }

  /// Opens the output for one half of the pair. If a secret key lies there, -f alone is too easy a way to lose it.
  std::unique_ptr<Output> open_half(Session& session, const std::string& path, Content content) const {
    const Destination place{path};
    const std::optional<std::string> keys = secret_keys_at(session.kernels(), place);
    if (!keys) { return session.open_output(path, content, force_); }

    const std::string loss = fmt::format("{}: it already exists, and holds {}", place.name, *keys);
    const std::string passwd = fmt::format("To add or change its passphrase, use `mdpc passwd {}`", shell_word(path));
    if (!force_) {
      throw Error{Reason::io, fmt::format("{}. {}; for a second key, give another name with -o{}", loss, passwd,
                                          wants_passphrase() ? "" : "; to lose it, use -f")};
    }
    auto output = session.open_output(path, content, true);
    if (!consents_to(wants_passphrase() ? loss + ". " + passwd : loss, "Really replace it?")) {
      throw Error{Reason::io, "the key was left as it is", place.name};
    }
    return output;
  }

  void generate_on_board(Session& session, const Suite& suite) const {
    if (!output_) { throw Error{Reason::usage, "keygen --device needs -o KEY, and writes KEY.pub"}; }
    if (wants_passphrase()) {
      throw Error{Reason::usage, "a key on a board has no passphrase; `mdpc board pin` sets a PIN"};
    }
    BoardConnection connection{session.key_context(), board_};
    const std::string& path = *output_;
    if (path != "-" && names_regular_file(path)) {
      throw Error{Reason::io, "it exists, and would pass for a backup of the board's key; choose another name",
                  printable(path)};
    }
    if (path != "-" && (names_directory(path) || path.ends_with('/'))) { throw is_a_directory(printable(path)); }
    // Standard output, a device or a FIFO takes the public key itself.
    const bool is_stream = path == "-" || path.empty() || names_special_file(path);

    // The slot comes first: whoever is told to add -f must hear of the greater loss.
    Board& board = connection.board();
    const unsigned slot = board_.slot_or_first();
    const std::optional<SlotInfo> old_key = board.describe(slot);
    const bool replace =
        agree_to_lose_key(session.prompter(), board, slot, "replace", force_ ? Force::unless_attended : Force::none);
    const auto public_file = open_half(session, is_stream ? path : path + ".pub", Content::public_key);
    const std::string place = board.slot_name(slot);

    caution_about(session.prompter(), suite);
    PublicKey key = board.generate(slot, suite, replace);
    key.name = name_.value_or("");
    try {
      public_file->write(key_text(session.kernels(), key));
      public_file->commit();
    } catch (const Error& error) { throw public_half_lost(error, place, "mdpc board pubkey"); }
    report_result("The new key has no backup, because it cannot leave the board. Encrypt to a second key as well.");
    if (old_key) { report_result("Replaced:    " + fingerprint_text(old_key->fingerprint)); }
    report_result("Secret key:  " + place);
    report_result("Public key:  " + public_file->name());
    report_result(fingerprint_line(key));
  }

  void generate_here(Session& session, const KeySuite& suite) const {
    Passphrases passphrases{session.key_context(), passphrase_file_};
    const std::string path = output_ ? *output_ : default_key_path();
    if (!output_) { create_private_directories(std::filesystem::path{path}.parent_path()); }

    // Standard output, a device or a FIFO has no place beside it for a .pub.
    const auto secret_file = open_half(session, path, Content::secret_key);
    const auto public_file =
        secret_file->is_staged() ? open_half(session, path + ".pub", Content::public_key) : nullptr;
    if (public_file && public_file->has_place_of(*secret_file)) {
      throw Error{Reason::io, "it leads to the secret key's own file; remove that link", public_file->name()};
    }

    caution_about(session.prompter(), suite);
    KeyPair pair = KeyPair::generate(session.kernels(), suite);
    pair.secret_key.name = pair.public_key.name = name_.value_or("");
    const StoredKey stored = wants_passphrase() ? StoredKey{LockedKey::lock(pair.secret_key, *passphrases.choose())}
                                                : StoredKey{std::move(pair.secret_key)};
    secret_file->write(key_text(session.kernels(), stored));
    // Nothing may fail once the key is in its place, so this is made first.
    const std::string summary = fmt::format(
        "{}\n{}{}",
        signing_ ? "Sign with `encrypt --sign`. Readers give the public key, or its fingerprint, to --from."
                 : "Keep a backup of the new secret key. Without it, nothing that is encrypted to it can be opened.",
        public_file ? fmt::format("Secret key:  {}\nPublic key:  {}\n", secret_file->name(), public_file->name()) : "",
        fingerprint_line(pair.public_key));
    if (public_file) {
      public_file->write(key_text(session.kernels(), pair.public_key));
      commit_pair(*secret_file, *public_file);
    } else {
      secret_file->commit();
    }
    report_result(summary);
  }

  std::optional<std::string> suite_;
  bool allow_insecure_ = false;
  bool signing_ = false;
  std::optional<std::string> output_;
  std::optional<std::string> name_;
  bool passphrase_ = false;
  std::optional<std::string> passphrase_file_;
  bool force_ = false;
  BoardChoice board_;
};

const CommandEntry keygen_entry{"keygen", 10, "Make a key pair", make_command<KeygenCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
