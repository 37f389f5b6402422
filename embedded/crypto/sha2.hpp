// SHA-256 and SHA-512, as in FIPS 180-4. Constant time in the contents of the message.
#pragma once

#include "core/platform/platform.hpp"

namespace mdpc::internal::board {

/// Each fills `digest` with the first bytes of the hash, and wipes its state. The digest may overlap the message.
void sha256(Bytes digest, platform::Parts message);
void sha512(Bytes digest, platform::Parts message);

/// SHA-256 a block at a time, for a caller that resumes many hashes from one state. The caller wipes both arrays.
using Sha256State = std::array<std::uint32_t, 8>;
using Sha256Schedule = std::array<std::uint32_t, 64>;

Sha256State sha256_initial_state();

/// The block is the schedule's first 16 words, which stay as they are. The others are overwritten.
void sha256_compress(Sha256State& state, Sha256Schedule& schedule);

}  // namespace mdpc::internal::board
