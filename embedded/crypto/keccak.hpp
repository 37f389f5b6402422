// SHA3-384, SHAKE128 and SHAKE256, as in FIPS 202. Constant time in the contents of the message.
#pragma once

#include "core/platform/platform.hpp"

namespace mdpc::internal::board {

/// Each fills `digest` with the first bytes of the hash, and wipes its state. The digest may overlap the message.
void sha3_384(Bytes digest, platform::Parts message);
void shake128(Bytes digest, platform::Parts message);
void shake256(Bytes digest, platform::Parts message);

}  // namespace mdpc::internal::board
