// Bytes as digits of 5 or 6 bits, which is what Bech32 and age's base64 have in common. Both may be secret.
#pragma once

#include <optional>

#include "core/base/mask.hpp"
#include "host/memory.hpp"

namespace mdpc::internal::age {

/// The value of each digit, high bits first. Zeros fill the last one.
inline SecretBytes to_digits(ByteView bytes, unsigned digit_bits) {
  SecretBytes digits;
  digits.reserve((8 * bytes.size()) / digit_bits + 1);
  const auto emit = [&](Word value) { digits.push_back(static_cast<std::uint8_t>(value & ((1U << digit_bits) - 1))); };
  Word pending = 0;
  unsigned count = 0;
  for (const std::uint8_t byte : bytes) {
    pending = (pending << 8) | byte;
    for (count += 8; count >= digit_bits; count -= digit_bits) { emit(pending >> (count - digit_bits)); }
  }
  if (count != 0) { emit(pending << (digit_bits - count)); }
  return digits;
}

/// The reverse. Nothing for digits that `to_digits` would not give: one too many, or with filling that is not zero.
inline std::optional<SecretBytes> from_digits(ByteView digits, unsigned digit_bits) {
  SecretBytes bytes;
  bytes.reserve(digits.size() * digit_bits / 8);
  Word pending = 0;
  unsigned count = 0;
  for (const std::uint8_t digit : digits) {
    pending = (pending << digit_bits) | digit;
    count += digit_bits;
    if (count >= 8) {
      count -= 8;
      bytes.push_back(static_cast<std::uint8_t>(pending >> count));
    }
  }
  const Mask is_filled_with_zeros = Mask::if_zero(pending & ((1U << count) - 1));
  if (count >= digit_bits || !is_filled_with_zeros.declassify("malformed text is reported")) { return std::nullopt; }
  return bytes;
}

}  // namespace mdpc::internal::age
