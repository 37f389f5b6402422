// `mdpc board pin`.
#include "cli/board_options.hpp"
#include "cli/command.hpp"

namespace mdpc::internal::cli {
namespace {

class BoardPinCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_port(syntax, board_);
    declare_pin_file(syntax, board_);
    syntax.value("--new-pin-file", "FILE", new_pin_file_, "Take the new PIN from FILE's first line");
    syntax.flag("--remove", remove_, "Remove the PIN");
    syntax.usage("board pin [--remove]",
                 "A PIN has 4 to 64 bytes. Eight wrong ones in a row erase the keys and the PIN.\n"
                 "Only a long PIN, such as six random words, protects keys in a copy of the flash.");
  }

  int run(Session& session) override {
    if (remove_ && new_pin_file_) { throw Error{Reason::usage, "use either --remove or --new-pin-file"}; }
    BoardConnection connection{session.key_context(), board_};
    SecretInput new_pin{session.key_context(), "PIN", new_pin_file_, "the new PIN's file"};
    Board& board = connection.board();
    board.unlock();

    // On a board without a PIN, --pin-file can only mean the new one.
    const bool is_first = !board.info().has(board::has_pin) && !new_pin_file_;
    board.set_pin(remove_ ? SecretBytes{} : choose_pin(is_first ? connection.pin() : new_pin));
    return 0;
  }

 private:
  BoardChoice board_;
  std::optional<std::string> new_pin_file_;
  bool remove_ = false;
};

const CommandEntry board_pin_entry{"board pin", 60, "Set, change or remove the PIN", make_command<BoardPinCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
