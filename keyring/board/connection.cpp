#include "keyring/board/connection.hpp"

namespace mdpc::internal {
namespace {

/// Enough for a board that opening its port has restarted.
constexpr Link::Seconds probing_patience{3};

}  // namespace

std::optional<std::string> BoardChoice::named_port() const {
  const std::optional<std::string> named = port.value_or("auto") != "auto" ? port : environment(device_variable);
  return named != "auto" ? named : std::nullopt;
}

BoardConnection::BoardConnection(KeyContext context, const BoardChoice& choice, BoardUse use)
    : prompter_{context.prompter},
      port_{choice.named_port()},
      use_{use},
      pin_{context, "PIN", choice.pin_file, "the PIN file"} {}

std::shared_ptr<Board> BoardConnection::connect(const std::string& path, Link::Seconds patience) {
  const auto ask_pin = [this](const Board& asking) {
    if (pin_.is_from_program()) { asking.require_spare_tries("$MDPC_ASKPASS"); }
    RecalledSecret pin =
        pin_.recall(fmt::format("PIN for {} (tries left: {})", asking.name(), asking.info().pin_tries_left),
                    {Reason::pin_needed, "its PIN is needed", asking.name()});
    pin_.forget();  // A session needs it once, and a payload may stream for hours after that.
    return pin;
  };
  auto port = std::make_unique<SerialPort>(path, SerialPort::Clock::now() + Link::usual_patience);
  auto board = std::make_shared<Board>(std::move(port), prompter_, patience, ask_pin);
  prompter_.inform(board->summary());
  return board;
}

std::vector<std::shared_ptr<Board>> BoardConnection::find_boards(bool must_see_all) {
  if (port_) { return {connect(*port_, Link::usual_patience)}; }

  std::vector<std::shared_ptr<Board>> boards;
  Error none{Reason::no_board, "no board was found on /dev/ttyUSB* or /dev/ttyACM*; plug one in"};
  for (const std::string& port : usb_serial_ports()) {
    try {
      boards.push_back(connect(port, probing_patience));
    } catch (const Error& error) {
      if (error.reason() != Reason::port_in_use) {
        prompter_.inform(error.what());
        none = none.with_remark(error.what());
      } else if (must_see_all) {
        throw;  // It may be the board that was meant.
      } else {
        prompter_.warn(error);
      }
    }
  }
  if (boards.empty()) { throw Error{none}; }
  return boards;
}

std::shared_ptr<Board> BoardConnection::share() {
  if (board_) { return board_; }
  board_ = connecting_.guard([&] {
    const std::vector<std::shared_ptr<Board>> boards = find_boards(true);
    if (boards.size() > 1) { throw Error{Reason::several_boards, "there are several boards"}; }
    return boards.front();
  });
  return board_;
}

void BoardConnection::end_of_file() {
  if (use_ == BoardUse::one_file) { release(); }
}

SecretBytes choose_pin(SecretInput& input) {
  SecretBytes pin;
  try {
    pin = input.choose({Reason::new_pin_needed, "a new PIN is needed"});
  } catch (const Error& error) {
    throw error.with_remark(error.reason() == Reason::empty_passphrase ? "One has 4 to 64 bytes" : "");
  }
  if (pin.size() < board::min_pin_bytes || pin.size() > board::max_pin_bytes) {
    throw Error{Reason::usage, "a PIN has 4 to 64 bytes"};
  }
  return pin;
}

}  // namespace mdpc::internal
