// `mdpc pubkey`: prints the public halves of secret keys.
#include "cli/command.hpp"
#include "cli/key_options.hpp"

namespace mdpc::internal::cli {
namespace {

class PubkeyCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_secret_keys(syntax, keys_);
    syntax.flag("--one-line", one_line_, "Print each key on one line, for config files and chat");
    syntax.operands(operands_).usage(
        "pubkey [--one-line] [KEY | -i KEY]",
        fmt::format("KEY may be - for standard input. Without it, the default key is used.\n{}", default_key_note));
  }

  int run(Session& session) override {
    PublicBytes text;
    const auto files = open_keys_to_convert(session, with_key_operand(keys_, operands_, "pubkey"), std::nullopt);
    for (const PublicKey& key : files->public_keys()) {
      append(text, one_line_ ? key_line(session.kernels(), key) : key_text(session.kernels(), key));
    }
    session.print(text, Content::public_key);
    return 0;
  }

 private:
  KeyChoice keys_;
  bool one_line_ = false;
  std::vector<std::string> operands_;
};

const CommandEntry pubkey_entry{"pubkey", 20, "Print the public key of a secret key", make_command<PubkeyCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
