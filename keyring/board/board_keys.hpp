// A board as a key source and as recipients. It does all the cryptography of their messages, and k stays on it.
#pragma once

#include "keyring/board/connection.hpp"
#include "keyring/key_source.hpp"
#include "keyring/recipients.hpp"

namespace mdpc::internal {

/// Offers the key of the chosen slot, or else of every slot.
class BoardKeys final : public KeySource {
 public:
  BoardKeys(KeyContext context, const BoardChoice& choice, BoardUse use)
      : kernels_{context.kernels}, connection_{context, choice, use}, slot_{choice.slot} {}

  std::vector<OfferedIdentity> offer() override;

 private:
  const Kernels& kernels_;
  BoardConnection connection_;
  std::optional<unsigned> slot_;
  std::vector<std::unique_ptr<Identity>> identities_;
  std::vector<OfferedIdentity> offered_;
};

/// Recipients whose encapsulations the board makes. They borrow the connection.
Recipients board_recipients(BoardConnection& connection, std::vector<PublicKey> keys);

}  // namespace mdpc::internal
