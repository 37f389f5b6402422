// Base64 (RFC 4648) by arithmetic on masks. Secret keys pass through it, so it uses no table.
#pragma once

#include "core/base/bytes.hpp"
#include "core/base/mask.hpp"

namespace mdpc::internal::base64 {

/// The digit for a value below 64. Each term steps over the gap in ASCII that lies before a range of the alphabet.
inline std::uint8_t digit_of(Word value) {
  const auto from = [&](Word first, int gap) { return (~Mask::if_less(value, first)).bits() & static_cast<Word>(gap); };
  return static_cast<std::uint8_t>('A' + value + from(26, 'a' - 'Z' - 1) + from(52, '0' - 'z' - 1) +
                                   from(62, '+' - '9' - 1) + from(63, '/' - '+' - 1));
}

struct Digit {
  Mask valid;
  Word value;  ///< Zero unless valid.
};

inline Digit value_of(Word character) {
  Word successor = 0;  // The value plus one, so that zero means none.
  const auto range = [&](Word first, Word last, Word first_value) {
    const Mask inside = Mask::if_within(character, first, last);
    successor |= inside.bits() & (character - first + first_value + 1);
  };
  range('A', 'Z', 0);
  range('a', 'z', 26);
  range('0', '9', 52);
  range('+', '+', 62);
  range('/', '/', 63);
  const Mask valid = ~Mask::if_zero(successor);
  return {valid, valid.bits() & (successor - 1)};
}

constexpr std::size_t padded_length(std::size_t bytes) { return (bytes + 2) / 3 * 4; }

/// Writes padded_length(data.size()) characters.
inline void encode(Bytes text, ByteView data) {
  for (std::size_t in = 0, out = 0; in < data.size(); in += 3, out += 4) {
    Word group = 0;
    for (std::size_t i = in; i < in + 3; ++i) { group = (group << 8) | (i < data.size() ? data[i] : 0U); }
    for (std::size_t i = 0; i < 4; ++i) {
      text[out + i] = in + i <= data.size() ? digit_of((group >> (18 - 6 * i)) & 63) : std::uint8_t{'='};
    }
  }
}

}  // namespace mdpc::internal::base64
