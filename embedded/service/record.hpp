// Where each field lies in the key store's record. docs/board-protocol.md, "The key store", says what they hold.
#pragma once

#include "embedded/service/journal.hpp"
#include "embedded/service/pin_key.hpp"

namespace mdpc::internal::board::layout {

/// Seeds in the clear. Release 0.1 knows only this version, and also uses it with a PIN, which it hashes just once.
inline constexpr std::uint8_t plain_version = 1;
/// Seeds under the PIN's key.
inline constexpr std::uint8_t encrypted_version = 2;

inline constexpr std::size_t slots = 8;
inline constexpr std::size_t label_bytes = 2 + std::tuple_size_v<Fingerprint>;
inline constexpr std::size_t slot_bytes = label_bytes + seed_bytes;

/// A run of bytes in the record.
struct Field {
  std::size_t offset;
  std::size_t size;

  constexpr Field followed_by(std::size_t bytes) const { return {offset + size, bytes}; }
  template <typename Span>
  Span in(Span record) const {
    return record.subspan(offset, size);
  }
};

inline constexpr Field version{0, 1};
inline constexpr Field pin_is_set = version.followed_by(1);
inline constexpr Field tries_used = pin_is_set.followed_by(1);
inline constexpr Field salt = tries_used.followed_by(PinKey::salt_bytes);
inline constexpr Field verifier = salt.followed_by(PinKey::verifier_bytes);
inline constexpr Field last_try = verifier.followed_by(PinKey::verifier_bytes);
inline constexpr Field all_slots = last_try.followed_by(slots * slot_bytes);
inline constexpr Field iterations = all_slots.followed_by(4);  ///< Zero in the plain version.
static_assert(iterations.followed_by(0).offset <= Journal::record_bytes);

constexpr Field slot(std::size_t index) { return {all_slots.offset + index * slot_bytes, slot_bytes}; }
constexpr Field seed(std::size_t index) { return {slot(index).offset + label_bytes, seed_bytes}; }

}  // namespace mdpc::internal::board::layout
