#include "embedded/service/pin_key.hpp"

#include "core/platform/platform.hpp"
#include "embedded/crypto/pbkdf2.hpp"
#include "formats/board/fields.hpp"
#include "formats/board/protocol.hpp"

namespace mdpc::internal::board {

static_assert(max_pin_bytes <= max_pbkdf2_password_bytes);

// Without its length, a PIN with a zero byte appended would be the same PIN.
void PinKey::derive(ByteView pin, ByteView salt, std::uint32_t iterations) {
  require_size(salt, salt_bytes);
  Secret<salt_bytes + 1> salt_and_length;
  FieldWriter{salt_and_length.expose()}.bytes(salt).u8(pin.size());
  pbkdf2_sha256(key_.expose(), pin, salt_and_length.expose(), iterations);
}

void PinKey::write_verifier(Bytes verifier) const {
  require_size(verifier, verifier_bytes);
  platform::hash(platform::Hash::sha256, verifier, {bytes_of("mdpc/v2/pin-verifier"), key_.expose()});
}

Mask PinKey::has_verifier(ByteView verifier) const {
  require_size(verifier, verifier_bytes);
  Secret<verifier_bytes> own;
  write_verifier(own.expose());
  return Mask::if_same<ByteView>(own.expose(), verifier);
}

void PinKey::apply_pad(Bytes seed, std::size_t slot, const KeyLabel& label) const {
  require_size(seed, seed_bytes);
  Secret<seed_bytes> pad;
  platform::hash(platform::Hash::sha256, pad.expose(),
                 {bytes_of("mdpc/v2/seed-pad"), key_.expose(), big_endian<1>(slot), big_endian<2>(label.suite_id),
                  label.fingerprint});
  for (std::size_t i = 0; i < seed_bytes; ++i) { seed[i] ^= pad.expose()[i]; }
}

}  // namespace mdpc::internal::board
