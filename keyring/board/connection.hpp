// Finds a board, gives it its PIN, and decides how long its port stays open.
#pragma once

#include "keyring/board/board.hpp"
#include "keyring/secret_input.hpp"

namespace mdpc::internal {

inline constexpr const char* device_variable = "MDPC_DEVICE";

struct BoardChoice {
  std::optional<std::string>
      port;  ///< Without one, or for "auto": that of $MDPC_DEVICE, or else the only board on USB.
  std::optional<unsigned> slot;
  std::optional<std::string> pin_file;

  unsigned slot_or_first() const { return slot.value_or(0); }
  /// The path of the port. Nothing if the board is to be looked for.
  std::optional<std::string> named_port() const;
};

/// A port serves one program at a time, and each new session asks for the PIN again.
enum class BoardUse : std::uint8_t {
  /// The port is closed once the file's key is wrapped or unwrapped. The next mdpc in a pipeline may be waiting for it,
  /// while this one streams a payload.
  one_file,
  /// The port stays open for as long as the connection lives.
  whole_run,
};

class BoardConnection {
 public:
  BoardConnection(KeyContext context, const BoardChoice& choice, BoardUse use = BoardUse::whole_run);
  BoardConnection(const BoardConnection&) = delete;
  BoardConnection& operator=(const BoardConnection&) = delete;

  /// It connects when there is no session, and a failure to do so is final.
  Board& board() { return *share(); }

  /// The same, for a message whose k is on the board. The port stays open for at least as long as the result lives.
  std::shared_ptr<Board> share();

  /// Says that the file at hand will begin no more messages on the board.
  void end_of_file();

  /// Lets go of the port, until the board is needed again.
  void release() { board_.reset(); }

  /// Each board that the choice could mean, and at least one. One that cannot be reached draws a warning.
  std::vector<std::shared_ptr<Board>> all_boards() { return find_boards(false); }

  /// The PIN's file, or the person who knows it.
  SecretInput& pin() { return pin_; }

 private:
  std::vector<std::shared_ptr<Board>> find_boards(bool must_see_all);
  std::shared_ptr<Board> connect(const std::string& path);

  Prompter& prompter_;
  std::optional<std::string> port_;
  BoardUse use_;
  SecretInput pin_;
  StickyFailure connecting_;
  std::shared_ptr<Board> board_;
};

/// A new PIN, of a length that a board takes.
SecretBytes choose_pin(SecretInput& input);

}  // namespace mdpc::internal
