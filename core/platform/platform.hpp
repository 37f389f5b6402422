// What core asks of its surroundings. A program links exactly one answer: `host/primitives.cpp`, or the board's.
// Every function is constant time in the contents of its operands, but for OpenSSL's AES on some processors (see
// docs/security.md), and may be called from any thread.
#pragma once

#include <initializer_list>

#include "core/base/bytes.hpp"

namespace mdpc::internal::platform {

/// A message given as the pieces that make it up, so that nobody has to copy secrets together.
using Parts = std::initializer_list<ByteView>;

enum class Hash : std::uint8_t { sha256, sha512, sha3_384, shake256, shake128 };

/// Fills `digest` with the first bytes of the hash. Only the two SHAKEs give more than their names say.
void hash(Hash function, Bytes digest, Parts message);

inline constexpr std::size_t aes_block_bytes = 16;

/// AES-CBC in place, on whole blocks and without padding. A key has 16 or 32 bytes.
void aes_cbc_encrypt(ByteView key, Bytes blocks, ByteView iv);
void aes_cbc_decrypt(ByteView key, Bytes blocks, ByteView iv);

/// The 16-byte AES-CMAC of a message that is not empty, and whose parts are whole blocks.
void aes_cmac(ByteView key, Bytes tag, Parts message);

inline constexpr std::size_t x25519_bytes = 32;

void x25519_public_key(Bytes public_key, ByteView secret_key);

/// False if the result is all zero. That depends on `public_key` alone: it is a point of small order.
[[nodiscard]] bool x25519(Bytes result, ByteView secret_key, ByteView public_key);

}  // namespace mdpc::internal::platform
