// A board as a key source and as recipients. It does all the cryptography of their messages, and k stays on it.
#pragma once

#include "keyring/agent/agent_keys.hpp"
#include "keyring/board/connection.hpp"
#include "keyring/key_source.hpp"
#include "keyring/recipients.hpp"

namespace mdpc::internal {

/// Offers the key of the chosen slot, or else of every slot, but none that the agent stands for. If the choice has no
/// port, nobody has asked for a board in this run, and one that is missing only draws a warning.
class BoardKeys final : public KeySource {
 public:
  BoardKeys(KeyContext context, const BoardChoice& choice, BoardUse use, std::shared_ptr<AgentKeys> agent)
      : context_{context}, connection_{context, choice, use}, choice_{choice}, agent_{std::move(agent)} {
    agent_->before_using_board([this] { connection_.release(); });
  }

  std::vector<OfferedIdentity> offer() override;

 private:
  void look_for_keys();

  KeyContext context_;
  BoardConnection connection_;
  BoardChoice choice_;
  std::shared_ptr<AgentKeys> agent_;
  std::vector<std::unique_ptr<Identity>> identities_;
  std::optional<std::vector<OfferedIdentity>> found_;
};

/// Whether the agent has that key from the chosen board and slot, and may use it. A PIN's file comes first.
bool is_chosen(const BoardChoice& choice, const agent::HeldKey& key);

/// The public key of the chosen slot, or else of the first. That needs the PIN, which the agent may have.
PublicKey public_key_in_slot(KeyContext context, BoardConnection& connection, const BoardChoice& choice);

/// Recipients whose encapsulations the board makes. They borrow the connection.
Recipients board_recipients(BoardConnection& connection, std::vector<PublicKey> keys);

}  // namespace mdpc::internal
