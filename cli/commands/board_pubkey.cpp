// `mdpc board pubkey`.
#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "formats/keys/key_file.hpp"
#include "keyring/board/board_keys.hpp"

namespace mdpc::internal::cli {
namespace {

class BoardPubkeyCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_slot(syntax, board_);
    syntax.flag("--one-line", one_line_, "Print the key on one line, for config files and chat");
    syntax.usage("board pubkey [--slot N] [--one-line]", "It needs the PIN, if there is one.");
  }

  int run(Session& session) override {
    BoardConnection connection{session.key_context(), board_};
    const PublicKey key = public_key_in_slot(session.key_context(), connection, board_);
    session.print(one_line_ ? key_line(session.kernels(), key) : key_text(session.kernels(), key), Content::public_key);
    return 0;
  }

 private:
  BoardChoice board_;
  bool one_line_ = false;
};

const CommandEntry board_pubkey_entry{"board pubkey", 40, "Print the public key of a slot",
                                      make_command<BoardPubkeyCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
