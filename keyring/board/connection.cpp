#include "keyring/board/connection.hpp"

#include "keyring/board/discovery.hpp"

namespace mdpc::internal {

std::optional<std::string> BoardChoice::named_port() const {
  const std::optional<std::string> named = port.value_or("auto") != "auto" ? port : environment(device_variable);
  return named != "auto" ? named : std::nullopt;
}

BoardConnection::BoardConnection(KeyContext context, const BoardChoice& choice, BoardUse use)
    : prompter_{context.prompter},
      port_{choice.named_port()},
      use_{use},
      pin_{context, "PIN", choice.pin_file, "the PIN file"} {}

std::shared_ptr<Board> BoardConnection::connect(const std::string& path) {
  const auto ask_pin = [this](const Board& asking) {
    const unsigned tries_left = asking.info().pin_tries_left;
    std::string prompt = fmt::format("PIN for {} (tries left: {})", asking.name(), tries_left);
    if (const std::optional<std::string> program = pin_.answering_program()) {
      asking.require_spare_tries(*program);
      if (tries_left < board::max_pin_tries) {  // That program may not have shown the error.
        prompt.insert(0, "The last PIN was wrong. With no try left, the board erases its keys.\n");
      }
    }
    RecalledSecret pin = pin_.recall(prompt, {Reason::pin_needed, "its PIN is needed", asking.name()});
    pin_.forget();  // A session needs it once, and a payload may stream for hours after that.
    return pin;
  };
  auto port = std::make_unique<SerialPort>(path, SerialPort::Clock::now() + Link::usual_patience);
  auto board = std::make_shared<Board>(std::move(port), prompter_, ask_pin);
  prompter_.inform(board->summary());
  return board;
}

std::vector<std::shared_ptr<Board>> BoardConnection::find_boards(bool must_see_all) {
  if (port_) { return {connect(*port_)}; }

  std::vector<std::shared_ptr<Board>> boards;
  std::vector<Error> failures;
  for (const std::string& port : find_board_ports(prompter_)) {
    try {
      boards.push_back(connect(port));
    } catch (const Error& error) {
      if (must_see_all && error.reason() == Reason::port_in_use) { throw; }  // It may be the board that was meant.
      failures.push_back(error);
    }
  }
  for (const Error& failure : failures) {
    if (boards.empty() && &failure == &failures.back()) { throw Error{failure}; }
    prompter_.warn(failure);
  }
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
