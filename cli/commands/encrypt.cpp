// `mdpc encrypt`.
#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/folder_lists.hpp"
#include "cli/inputs_to_outputs.hpp"
#include "cli/key_options.hpp"
#include "cli/replaced_ciphertext.hpp"
#include "host/text.hpp"
#include "keyring/board/board_keys.hpp"

namespace mdpc::internal::cli {
namespace {

class EncryptCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    syntax.values("-r,--recipient", "PUBKEY", recipients_, "A file of public keys, or a key's text; may be repeated");
    declare_allow_insecure(syntax, allow_insecure_);
    syntax.flag("-p,--passphrase", passphrase_, "Encrypt to a passphrase instead; it offers to make one up");
    declare_passphrase_file(syntax, passphrase_file_);
    syntax.flag("-a,--armor", form_.armored, "Write text, for mail and chat");
    syntax.flag("--raw", form_.raw, "Write the paper's bare message, for one key");
    syntax.command_flag("--exec", files_.exec, "Encrypt the output of the command after --, if it succeeds");
    declare_optional_board(syntax, board_, "Wrap the key", "Without -r, encrypt to this slot's key; default 0");
    files_.declare(syntax, "FILE to FILE.mdpc");
    syntax.usage(
        "encrypt [-r PUBKEY]... [-p] [-a] [--raw] [-o OUT | -O] [-f] [FILE]...\n"
        "       mdpc encrypt [OPTION]... --exec -- COMMAND [ARG]...",
        fmt::format("It reads standard input and writes standard output unless told otherwise.\n"
                    "Without -r or -p it encrypts to the nearest .mdpc-recipients above a named output,\n"
                    "or else to the default key.\n{}",
                    default_key_note));
  }

  bool starts_programs() const override { return files_.exec; }

  int run(Session& session) override {
    check_usage();
    warn_of_stray_recipient();
    const InputsToOutputs files{session, files_};
    Passphrases passphrases{session.key_context(), passphrase_file_};
    BoardConnection connection{session.key_context(), board_, files_.board_use()};
    FolderLists lists{session, allow_insecure_};

    // The recipients of the outputs under each list, and under null those of all others.
    std::map<const KeyFile<PublicKey>*, Recipients> audiences;
    const auto list_for = [&](const Destination& to) { return names_recipients() ? nullptr : lists.for_file(to); };
    const auto audience_of = [&](const KeyFile<PublicKey>* list) -> const Recipients& {
      Recipients& recipients = audiences[list];
      if (!recipients.all().empty()) { return recipients; }
      if (!wants_passphrase()) { return recipients = key_recipients(session, connection, list); }
      recipients.add(passphrases.choose_or_make_up());
      return recipients;
    };

    const auto convert = [&](const Engine& engine, Output& output, Source& input, const InputFile& file) {
      const KeyFile<PublicKey>* const list = list_for(output.destination());
      const std::span<Recipient* const> recipients = audience_of(list).all();
      const ReplacedCiphertext old{engine.kernels, output};
      old.warn_of_lost_recipients(recipients, !names_recipients() && list == nullptr && !board_.port);
      encrypt(engine, output, input, recipients, form_);
      old.warn_if_empty(file, files_.exec);
      return 0;
    };
    const InputsToOutputs::Job job{
        .content = form_.armored ? Content::armored_ciphertext : Content::binary_ciphertext,
        .auto_name = [](const std::string& input) { return input + std::string{file_suffix}; },
        .directory_advice = "; use `mdpc encrypt --exec -- tar c DIR`",
        .convert = convert};

    // All recipients are settled before anything is written. Only the passphrase for a single file waits until the
    // input and the output are known to be good.
    if (!wants_passphrase() || files_.auto_name || files_.exec) {
      for (const Destination& to : files.destinations(job)) { audience_of(list_for(to)); }
    }
    return files.run(job);
  }

 private:
  bool wants_passphrase() const { return passphrase_ || passphrase_file_; }
  bool names_recipients() const { return !recipients_.empty() || wants_passphrase() || board_.slot; }

  void check_usage() const {
    if (board_.slot && !recipients_.empty()) {
      throw Error{Reason::usage, "--slot and -r both say whom to encrypt to; use one"};
    }
    if (!wants_passphrase()) { return; }
    refuse_recipients_beside_passphrase(recipients_);
    if (form_.raw) { throw Error{Reason::usage, "--raw needs a public key, not a passphrase"}; }
    if (board_.port) { throw Error{Reason::usage, "--device needs a public key, not a passphrase"}; }
  }

  /// `-r a.pub b.pub` encrypts b.pub to a, which is rarely meant.
  void warn_of_stray_recipient() const {
    if (recipients_.empty() || files_.files.empty() || files_.exec) { return; }
    const std::string& first = files_.files.front();
    if (first.ends_with(".pub") && std::ranges::count(recipients_, first) == 0) {
      report_warning(printable(first) + ": it is taken as a file to encrypt; a recipient needs its own -r");
    }
  }

  Recipients key_recipients(Session& session, BoardConnection& connection, const KeyFile<PublicKey>* list) const {
    std::vector<PublicKey> keys;
    if (list != nullptr) {
      keys = list->keys;
    } else if (board_.port && recipients_.empty()) {
      keys.push_back(public_key_in_slot(session.key_context(), connection, board_));
      caution_about(session.prompter(), *keys.front().suite);
    } else {
      keys = read_recipients(session, recipients_, allow_insecure_).keys;
    }
    if (form_.raw && (keys.size() > 1 || recipients_.size() > 1)) {
      throw Error{Reason::usage, "--raw takes exactly one recipient"};
    }
    return board_.port ? board_recipients(connection, std::move(keys))
                       : local_recipients(session.kernels(), std::move(keys));
  }

  std::vector<std::string> recipients_;
  bool allow_insecure_ = false;
  bool passphrase_ = false;
  std::optional<std::string> passphrase_file_;
  Form form_;
  BoardChoice board_;
  FileOptions files_;
};

const CommandEntry encrypt_entry{"encrypt", 30, "Encrypt to public keys or a passphrase", make_command<EncryptCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
