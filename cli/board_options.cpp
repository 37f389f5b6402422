#include "cli/board_options.hpp"

#include "cli/consent.hpp"
#include "cli/table.hpp"

namespace mdpc::internal::cli {

void declare_slot_and_pin(Syntax& syntax, BoardChoice& choice, const std::string& slot_help) {
  syntax.number("--slot", 0, 255, choice.slot, slot_help);
  declare_pin_file(syntax, choice);
}

void declare_port(Syntax& syntax, BoardChoice& choice) {
  syntax.value("--device", "PORT", choice.port, "The board's serial port; default $MDPC_DEVICE, or the one on USB");
}

void declare_pin_file(Syntax& syntax, BoardChoice& choice) {
  syntax.value("--pin-file", "FILE", choice.pin_file, "Take the board's PIN from FILE's first line");
}

void declare_slot(Syntax& syntax, BoardChoice& choice) {
  declare_port(syntax, choice);
  declare_slot_and_pin(syntax, choice, "The board's key slot; default 0");
}

void declare_optional_board(Syntax& syntax, BoardChoice& choice, const std::string& job, const std::string& slot_help) {
  syntax.value("--device", "PORT", choice.port, job + " on the board at PORT, or auto");
  declare_slot_and_pin(syntax, choice, slot_help);
  syntax.needs("--slot", "--device").needs("--pin-file", "--device");
}

void declare_unwrapping_board(Syntax& syntax, BoardChoice& choice) {
  syntax.value("--device", "PORT", choice.port, "Unwrap the key on the board at PORT, or auto");
  declare_slot_and_pin(syntax, choice, "Try only this slot's key");
  if (!environment(device_variable)) { syntax.needs("--slot", "--device").needs("--pin-file", "--device"); }
}

void agree_to_loss(Prompter& prompter, const Board& board, const Loss& loss, Force force) {
  if (force == Force::enough) { return; }
  const std::string warning = board.name() + ": " + loss.warning;
  if (force == Force::none && !prompter.has_person()) {
    throw Error{Reason::io, fmt::format("{}; use -f to {} it", warning, loss.verb)};
  }
  const std::string question = fmt::format("Really {} it?", loss.verb);
  if (!(force == Force::none ? prompter.confirm(warning + ".\n" + question) : consents_to(warning, question))) {
    throw Error{Reason::io, loss.object + " was left as it is", board.name()};
  }
}

bool agree_to_lose_key(Prompter& prompter, Board& board, unsigned slot, const std::string& verb, Force force) {
  const std::optional<SlotInfo> key = board.describe(slot);
  if (!key) { return false; }
  const std::string warning =
      fmt::format("slot {} holds the {} key {}. Without a backup, all that it opens will be lost", slot,
                  suite_name(key->suite_id), fingerprint_text(key->fingerprint));
  agree_to_loss(prompter, board, {warning, verb, "the key"}, force);
  return true;
}

std::string list_slots(Board& board, const std::string& indent) {
  if (!board.info().has(board::passed_self_test)) { return ""; }  // Such a board does not open its store.
  if (board.info().has(board::store_is_damaged)) { return indent + "the key store is DAMAGED\n"; }
  std::vector<std::vector<std::string>> rows;
  for (const SlotInfo& key : board.keys()) {
    rows.push_back(
        {fmt::format("{}slot {}", indent, key.slot), suite_name(key.suite_id), fingerprint_text(key.fingerprint)});
  }
  return rows.empty() ? indent + "no keys\n" : format_table("lll", rows);
}

}  // namespace mdpc::internal::cli
