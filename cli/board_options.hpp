// What the commands that use a board share: their options, and how they speak of its slots.
#pragma once

#include "cli/syntax.hpp"
#include "keyring/board/connection.hpp"

namespace mdpc::internal::cli {

/// --device and --pin-file, each alone.
void declare_port(Syntax& syntax, BoardChoice& choice);
void declare_pin_file(Syntax& syntax, BoardChoice& choice);

/// --slot and --pin-file.
void declare_slot_and_pin(Syntax& syntax, BoardChoice& choice, const std::string& slot_help);

/// All three, for a command that works on one slot.
void declare_slot(Syntax& syntax, BoardChoice& choice);

/// The same for a command that works with or without a board. `job` is what the board would do.
void declare_optional_board(Syntax& syntax, BoardChoice& choice, const std::string& job,
                            const std::string& slot_help = "The board's key slot; default 0");

/// For a command that opens files, for which $MDPC_DEVICE can stand in for --device.
void declare_unwrapping_board(Syntax& syntax, BoardChoice& choice);

/// What -f means for a key that would be lost.
enum class Force : std::uint8_t {
  none,
  unless_attended,  ///< It may have been given for a file, so a terminal is still asked.
  enough,
};

/// A step that cannot be undone, in words for the user.
struct Loss {
  std::string warning;
  std::string verb;
  std::string object;
};

/// Throws unless the user agrees, by -f or on the terminal.
void agree_to_loss(Prompter& prompter, const Board& board, const Loss& loss, Force force);

/// Whether the slot holds a key. If so, it throws unless the user agrees, by -f or on the terminal, to `verb` it.
bool agree_to_lose_key(Prompter& prompter, Board& board, unsigned slot, const std::string& verb, Force force);

/// A line for each key, or one that says why there are none.
std::string list_slots(Board& board, const std::string& indent);

}  // namespace mdpc::internal::cli
