// `mdpc board wipe`.
#include "cli/board_options.hpp"
#include "cli/command.hpp"

namespace mdpc::internal::cli {
namespace {

class BoardWipeCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_port(syntax, board_);
    syntax.flag("-f,--force", force_, "Do not ask");
    syntax.usage("board wipe [-f]", "It needs no PIN, and refuses a key store that is not damaged.");
  }

  int run(Session& session) override {
    BoardConnection connection{session.key_context(), board_};
    Board& board = connection.board();
    if (!board.info().has(board::store_is_damaged)) {
      throw Error{Reason::board, "it reports no damage, so nothing was wiped; `mdpc board erase` erases a key",
                  board.name()};
    }
    const Loss loss{"its key store is damaged. Whatever a debugger could still save of its keys will be lost", "wipe",
                    "the key store"};
    agree_to_loss(session.prompter(), board, loss, force_ ? Force::enough : Force::none);
    board.wipe_store();
    return 0;
  }

 private:
  BoardChoice board_;
  bool force_ = false;
};

const CommandEntry board_wipe_entry{"board wipe", 55, "Empty a key store that is damaged",
                                    make_command<BoardWipeCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
