// Gets from a person what the agent is to hold. A key that it would refuse is passed over before anyone is asked, with
// a warning, or with an Error if no other is left.
#pragma once

#include "formats/agent/payloads.hpp"
#include "keyring/board/connection.hpp"
#include "keyring/secret_key_files.hpp"

namespace mdpc::internal::agent {

std::vector<Holding> holdings_of(Prompter& prompter, SecretKeyFiles& files, std::uint32_t seconds);

/// The board has accepted the PIN, and its port is free again.
std::vector<Holding> holdings_of(KeyContext context, const BoardChoice& choice, std::uint32_t seconds);

}  // namespace mdpc::internal::agent
