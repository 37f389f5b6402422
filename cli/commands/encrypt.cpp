// `mdpc encrypt`.
#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/encrypter.hpp"
#include "cli/key_options.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {
namespace {

class EncryptCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    syntax.values("-r,--recipient", "PUBKEY", to_.keys, "A file of public keys, or a key's text; may be repeated");
    declare_allow_insecure(syntax, to_.allow_insecure);
    syntax.flag("-p,--passphrase", to_.passphrase, "Encrypt to a passphrase instead; it offers to make one up");
    declare_passphrase_file(syntax, to_.passphrase_file);
    declare_sign(syntax, signing_key_);
    syntax.flag("-a,--armor", form_.armored, "Write text, for mail and chat");
    syntax.flag("--raw", form_.raw, "Write the paper's bare message, for one key");
    syntax.command_flag("--exec", files_.exec, "Encrypt the output of the command after --, if it succeeds");
    syntax.numbers("--accept-status", 1, 255, files_.accepted_statuses, "Count this exit status as success too")
        .needs("--accept-status", "--exec");
    declare_optional_board(syntax, to_.board, "Wrap the key", "Without -r, encrypt to this slot's key; default 0");
    files_.declare(syntax);
    syntax.usage(
        "encrypt [-r PUBKEY]... [-p] [--sign KEY] [-a] [--raw] [-o OUT | -O] [-f] [FILE]...\n"
        "       mdpc encrypt [OPTION]... --recursive [--update] (--output-dir DEST | -O) DIR...\n"
        "       mdpc encrypt [OPTION]... --exec [--accept-status N]... -- COMMAND [ARG]...",
        fmt::format("It reads standard input and writes standard output unless told otherwise.\n"
                    "Without -r or -p it encrypts to the nearest .mdpc-recipients above a named output,\n"
                    "or else to the default key.\n{}",
                    default_key_note));
  }

  bool starts_programs() const override { return files_.exec; }

  int run(Session& session) override {
    check_usage();
    warn_of_stray_recipient();
    InputsToOutputs files{session, files_};
    const auto passphrases = std::make_shared<Passphrases>(session.key_context(), to_.passphrase_file);
    SigningOption signing{session, signing_key_, passphrases, data_for()};
    if (signing.takes_passphrase_file()) { to_.passphrase_file.reset(); }
    check_passphrase_usage();
    Encrypter encrypter{session, to_, *passphrases, signing, form_, files_};
    encrypter.settle(files);
    return files.run(encrypter);
  }

 private:
  void check_usage() const {
    if (to_.board.slot && !to_.keys.empty()) {
      throw Error{Reason::usage, "--slot and -r both say whom to encrypt to; use one"};
    }
    if (signing_key_ && form_.raw) { throw Error{Reason::usage, "a raw message cannot be signed; leave out --raw"}; }
  }

  DataFor data_for() const {
    if (to_.passphrase) { return DataFor::passphrase; }
    return to_.keys.empty() && !to_.board.port ? DataFor::unsaid : DataFor::keys;
  }

  /// Once it is known that --passphrase-file is not for a signing key.
  void check_passphrase_usage() const {
    if (!to_.wants_passphrase()) { return; }
    refuse_recipients_beside_passphrase(to_.keys);
    if (form_.raw) { throw Error{Reason::usage, "--raw needs a public key, not a passphrase"}; }
    if (to_.board.port) { throw Error{Reason::usage, "--device needs a public key, not a passphrase"}; }
  }

  /// `-r a.pub b.pub` encrypts b.pub to a, which is rarely meant.
  void warn_of_stray_recipient() const {
    if (to_.keys.empty() || files_.files.empty() || files_.exec) { return; }
    const std::string& first = files_.files.front();
    if (first.ends_with(".pub") && std::ranges::count(to_.keys, first) == 0) {
      report_warning(printable(first) + ": it is taken as a file to encrypt; a recipient needs its own -r");
    }
  }

  RecipientChoice to_;
  std::optional<std::string> signing_key_;
  Form form_;
  FileOptions files_{Direction::encrypt};
};

const CommandEntry encrypt_entry{"encrypt", 30, "Encrypt to public keys or a passphrase, and sign if asked",
                                 make_command<EncryptCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
