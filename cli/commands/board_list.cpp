// `mdpc board list`.
#include "cli/board_options.hpp"
#include "cli/command.hpp"

namespace mdpc::internal::cli {
namespace {

class BoardListCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_port(syntax, board_);
    syntax.usage("board list", "It knows a board on USB by its descriptors, and writes to no other device.");
  }

  int run(Session& session) override {
    BoardConnection connection{session.key_context(), board_};
    std::string text;
    const std::vector<std::shared_ptr<Board>> boards = connection.all_boards();
    for (const auto& board : boards) {
      text += board->summary() + (board->info().has(board::passed_self_test) ? "\n" : ", self-test FAILED\n");
      text += list_slots(*board, "  ");
    }
    session.print(bytes_of(text));
    for (const auto& board : boards) { board->require_undamaged_store(); }
    return 0;
  }

 private:
  BoardChoice board_;
};

const CommandEntry board_list_entry{"board list", 10, "List the boards and their keys", make_command<BoardListCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
