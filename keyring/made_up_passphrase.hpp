// Strong passphrases that a person can copy by hand, or read out.
#pragma once

#include "host/memory.hpp"

namespace mdpc::internal {

/// 128 random bits as eight words such as "lusab", with hyphens between them. Constant time in those bits.
SecretBytes make_up_passphrase();

}  // namespace mdpc::internal
