// `mdpc pubkey`: prints the public halves of secret keys.
#include "cli/command.hpp"
#include "cli/key_options.hpp"

namespace mdpc::internal::cli {
namespace {

class PubkeyCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_secret_keys(syntax, keys_);
    syntax.operands(operands_).usage(
        "pubkey [KEY | -i KEY]",
        fmt::format("KEY may be - for standard input. Without it, the default key is used.\n{}", default_key_note));
  }

  int run(Session& session) override {
    PublicBytes text;
    for (const PublicKey& key : open_key_files(session, with_key_operand(keys_, operands_, "pubkey"))->public_keys()) {
      append(text, key_text(session.kernels(), key));
    }
    session.print(text, Content::public_key);
    return 0;
  }

 private:
  KeyChoice keys_;
  std::vector<std::string> operands_;
};

const CommandEntry pubkey_entry{"pubkey", 20, "Print the public key of a secret key", make_command<PubkeyCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
