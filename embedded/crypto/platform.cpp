// The part of the board's platform that needs no peripheral: hashes and X25519.
#include "core/platform/platform.hpp"

#include "embedded/crypto/keccak.hpp"
#include "embedded/crypto/sha2.hpp"
#include "embedded/crypto/x25519.hpp"

namespace mdpc::internal::platform {

void hash(Hash function, Bytes digest, Parts message) {
  switch (function) {
    case Hash::sha256: return board::sha256(digest, message);
    case Hash::sha512: return board::sha512(digest, message);
    case Hash::sha3_384: return board::sha3_384(digest, message);
    case Hash::shake128: return board::shake128(digest, message);
    case Hash::shake256: return board::shake256(digest, message);
  }
}

void x25519_public_key(Bytes public_key, ByteView secret_key) { board::x25519_public_key(public_key, secret_key); }

bool x25519(Bytes result, ByteView secret_key, ByteView public_key) {
  return board::x25519(result, secret_key, public_key);
}

}  // namespace mdpc::internal::platform
