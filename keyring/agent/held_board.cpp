#include "keyring/agent/held_board.hpp"

namespace mdpc::internal::agent {

std::unique_ptr<Board> unlocked_board(const OpenLine& open_line, Prompter& prompter, const HeldKey& key,
                                      ByteView serial_number, const std::function<SecretBytes()>& pin) {
  const auto give_pin = [&](const Board& asking) {
    asking.require_spare_tries("the agent");
    return RecalledSecret{pin(), "PIN"};
  };
  auto board = std::make_unique<Board>(open_line(key.port), prompter, give_pin);
  if (!std::ranges::equal(board->info().serial_number, serial_number)) {
    throw Error{Reason::board, "another board is there than the one that was unlocked", board->name()};
  }
  const SlotInfo stored = board->describe_key(key.slot);
  if (stored.fingerprint != key.id.fingerprint || stored.suite_id != key.suite_id) {
    throw Error{Reason::board, "it holds another key than the one that was unlocked", board->slot_name(key.slot)};
  }
  board->unlock();  // A session asks only once, so `pin` is not needed after this.
  return board;
}

}  // namespace mdpc::internal::agent
