// How the agent uses a board's PIN. It opens the port for one request at a time, so other programs can use it too.
#pragma once

#include "formats/agent/payloads.hpp"
#include "keyring/board/board.hpp"

namespace mdpc::internal::agent {

using OpenLine = std::function<std::unique_ptr<SerialLine>(const std::string& port)>;

/// A session with a key's board, which has been given the PIN. Nobody watches this, so it throws rather than send the
/// PIN to another board, to one whose slot has changed, or to one that has few tries left. A port can take seconds to
/// come free, so the PIN is fetched only when it is due.
std::unique_ptr<Board> unlocked_board(const OpenLine& open_line, Prompter& prompter, const HeldKey& key,
                                      ByteView serial_number, const std::function<SecretBytes()>& pin);

}  // namespace mdpc::internal::agent
