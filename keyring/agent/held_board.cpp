#include "keyring/agent/held_board.hpp"

namespace mdpc::internal::agent {

std::unique_ptr<Board> unlocked_board(const OpenLine& open_line, Prompter& prompter, const Holding& holding) {
  const auto give_pin = [&](const Board& asking) {
    if (asking.info().pin_tries_left <= reserved_pin_tries) {
      throw Error{Reason::pin_needed, "it has too few tries left to take its PIN from the agent", asking.name()};
    }
    return RecalledSecret{holding.secret, "PIN"};
  };
  auto board = std::make_unique<Board>(open_line(holding.key.port), prompter, Link::usual_patience, give_pin);
  if (board->info().serial_number != holding.serial_number) {
    throw Error{Reason::board, "another board is there than the one that was unlocked", board->name()};
  }
  const SlotInfo key = board->describe_key(holding.key.slot);
  if (key.fingerprint != holding.key.id.fingerprint || key.suite_id != holding.key.suite_id) {
    throw Error{Reason::board, "it holds another key than the one that was unlocked", board->slot_name(key.slot)};
  }
  board->unlock();  // A session asks only once, so the holding is not needed after this.
  return board;
}

}  // namespace mdpc::internal::agent
