// The key that a PIN gives, slowly, and the two things that are made from it. docs/board-protocol.md, "The key store",
// has the formulas. Every member is constant time in the contents of the PIN, the key and the seed.
#pragma once

#include "core/base/secret.hpp"
#include "core/kem/suite.hpp"

namespace mdpc::internal::board {

/// What is public about a stored key.
struct KeyLabel {
  std::uint16_t suite_id;  ///< Zero if the slot is empty.
  Fingerprint fingerprint;
};

class PinKey {
 public:
  static constexpr std::size_t salt_bytes = 16;
  static constexpr std::size_t verifier_bytes = 32;

  /// Half a second at 168 MHz, by the estimate of tests/m4.
  static constexpr std::uint32_t usual_iterations = 16'000;
  /// Four seconds or so. With two erases of the flash, that is still well within the watchdog's 22.
  static constexpr std::uint32_t max_iterations = 131'072;

  /// The slow hash. The PIN has at most `max_pin_bytes`, and there is at least one iteration.
  void derive(ByteView pin, ByteView salt, std::uint32_t iterations);
  void take(const PinKey& other) { std::ranges::copy(other.key_.expose(), key_.expose().begin()); }
  void forget() { wipe(key_.expose()); }

  /// The verifier recognises the key, and tells nothing else about it.
  void write_verifier(Bytes verifier) const;
  Mask has_verifier(ByteView verifier) const;

  /// Encrypts or decrypts a seed in place. The label must be that seed's own: the pad depends on the fingerprint, and
  /// so no pad ever covers two different seeds.
  void apply_pad(Bytes seed, std::size_t slot, const KeyLabel& label) const;

 private:
  Secret<32> key_;
};

}  // namespace mdpc::internal::board
