// `mdpc board import`.
#include "cli/advice.hpp"
#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/key_options.hpp"

namespace mdpc::internal::cli {
namespace {

class BoardImportCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_secret_keys(syntax, keys_);
    declare_slot(syntax, board_);
    syntax.flag("-f,--force", force_, "Replace the slot's key without asking");
    syntax.usage("board import [-i KEY] [--slot N] [-f]",
                 "KEY stays where it is, as the backup that a board cannot give.");
  }

  int run(Session& session) override {
    BoardConnection connection{session.key_context(), board_};
    const auto files = advising(Reason::signing_not_encryption_key, ", and boards do not sign",
                                [&] { return open_keys_to_convert(session, keys_, Purpose::encryption); });
    if (files->keys().size() != 1) { throw Error{Reason::usage, "a slot takes one key, and -i gave several"}; }
    const SecretKey& key = files->keys().front().identity->secret_key();
    key.public_key(session.kernels());  // A malformed key is refused here, before the board is touched.

    const unsigned slot = board_.slot_or_first();
    const std::optional<SlotInfo> old_key = connection.board().describe(slot);
    const bool replace = agree_to_lose_key(session.prompter(), connection.board(), slot, "replace",
                                           force_ ? Force::enough : Force::none);
    connection.board().import(slot, key, replace);
    if (old_key && old_key->fingerprint != key.fingerprint) {
      report_result("Replaced:    " + fingerprint_text(old_key->fingerprint));
    }
    return 0;
  }

 private:
  KeyChoice keys_;
  BoardChoice board_;
  bool force_ = false;
};

const CommandEntry board_import_entry{"board import", 30, "Copy a secret key to a board",
                                      make_command<BoardImportCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
