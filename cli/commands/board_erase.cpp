// `mdpc board erase`.
#include "cli/board_options.hpp"
#include "cli/command.hpp"

namespace mdpc::internal::cli {
namespace {

class BoardEraseCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_slot(syntax, board_);
    syntax.flag("-f,--force", force_, "Do not ask");
    syntax.usage("board erase [--slot N] [-f]", "Without a backup, all that the key opens is lost.");
  }

  int run(Session& session) override {
    BoardConnection connection{session.key_context(), board_};
    Board& board = connection.board();
    const unsigned slot = board.describe_key(board_.slot_or_first()).slot;
    agree_to_lose_key(session.prompter(), board, slot, "erase", force_ ? Force::enough : Force::none);
    board.erase(slot);
    return 0;
  }

 private:
  BoardChoice board_;
  bool force_ = false;
};

const CommandEntry board_erase_entry{"board erase", 50, "Erase the key in a slot", make_command<BoardEraseCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
