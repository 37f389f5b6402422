// PBKDF2 with HMAC-SHA-256, as in RFC 8018, section 5.2. Constant time in the contents of the password and the salt.
#pragma once

#include "core/base/bytes.hpp"

namespace mdpc::internal::board {

inline constexpr std::size_t pbkdf2_bytes = 32;
inline constexpr std::size_t max_pbkdf2_password_bytes = 64;

/// Fills `key`, of `pbkdf2_bytes`, and wipes its state. There is at least one iteration. Each after the first costs
/// two compressions, which is also what it costs an attacker.
///
/// HMAC pads the password with zeros, so zeros at its end make no difference.
void pbkdf2_sha256(Bytes key, ByteView password, ByteView salt, std::uint32_t iterations);

}  // namespace mdpc::internal::board
