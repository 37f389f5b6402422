// Which ports to greet when nobody has named one.
#pragma once

#include "keyring/prompter.hpp"

namespace mdpc::internal {

/// The ports whose USB descriptors are a board's, and at least one. Any other device may act on any byte. A USB-UART
/// adapter does not say what is wired to it, so it counts only if there is no such port, and a person agrees.
std::vector<std::string> find_board_ports(Prompter& prompter);

}  // namespace mdpc::internal
