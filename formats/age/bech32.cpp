#include "formats/age/bech32.hpp"

#include "formats/age/digits.hpp"
#include "host/error.hpp"

namespace mdpc::internal::age::bech32 {
namespace {

constexpr std::string_view alphabet = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
constexpr unsigned bits_per_digit = 5;
constexpr std::size_t checksum_digits = 6;
constexpr Word case_bit = 'a' - 'A';

Mask if_upper(Word character) { return Mask::if_within(character, 'A', 'Z'); }
Mask if_lower(Word character) { return Mask::if_within(character, 'a', 'z'); }

Word lowered(Word character) { return character | (if_upper(character).bits() & case_bit); }
Word raised(Word character) { return character & ~(if_lower(character).bits() & case_bit); }

// These two read the whole alphabet, so that no address depends on the digit.

Word character_of(Word digit) {
  Word character = 0;
  for (Word i = 0; i < alphabet.size(); ++i) { character |= Mask::if_equal(digit, i).bits() & bytes_of(alphabet)[i]; }
  return character;
}

/// One more than the digit, and zero for a character that is none.
Word successor_of_digit(Word character) {
  Word successor = 0;
  for (Word i = 0; i < alphabet.size(); ++i) {
    successor |= Mask::if_equal(character, bytes_of(alphabet)[i]).bits() & (i + 1);
  }
  return successor;
}

/// The digits as a polynomial over GF(32), modulo the generator of BIP 173's BCH code. It is 1 for a whole text.
Word residue_of(std::string_view prefix, ByteView digits) {
  constexpr std::array<Word, 5> generator{0x3B6A57B2, 0x26508E6D, 0x1EA119FA, 0x3D4233DD, 0x2A1462B3};
  Word residue = 1;
  const auto absorb = [&](Word digit) {
    const Word top = residue >> 25;
    residue = ((residue & 0x1FFFFFF) << bits_per_digit) ^ digit;
    for (std::size_t i = 0; i < generator.size(); ++i) { residue ^= Mask::if_odd(top >> i).bits() & generator[i]; }
  };
  for (const std::uint8_t character : bytes_of(prefix)) { absorb(lowered(character) >> bits_per_digit); }
  absorb(0);
  for (const std::uint8_t character : bytes_of(prefix)) { absorb(lowered(character) & 31); }
  for (const std::uint8_t digit : digits) { absorb(digit); }
  return residue;
}

Mask if_mixed_case(ByteView text) {
  Word upper = 0;
  Word lower = 0;
  for (const std::uint8_t character : text) {
    upper |= if_upper(character).bits();
    lower |= if_lower(character).bits();
  }
  return ~Mask::if_zero(upper & lower);
}

bool starts_with(ByteView text, std::string_view start) {
  return text.size() >= start.size() &&
         std::ranges::equal(text.first(start.size()), bytes_of(start), {}, lowered, lowered);
}

}  // namespace

SecretBytes encode(std::string_view prefix, ByteView data) {
  const DeadStackWiper wiper;
  SecretBytes digits = to_digits(data, bits_per_digit);
  digits.resize(digits.size() + checksum_digits);
  const Word checksum = residue_of(prefix, digits) ^ 1;
  for (std::size_t i = 0; i < checksum_digits; ++i) {
    digits[digits.size() - 1 - i] = static_cast<std::uint8_t>((checksum >> (bits_per_digit * i)) & 31);
  }

  const bool is_upper = prefix.front() >= 'A' && prefix.front() <= 'Z';
  SecretBytes text;
  append(text, bytes_of(prefix));
  text.push_back('1');
  for (const std::uint8_t digit : digits) {
    const Word character = character_of(digit);
    text.push_back(static_cast<std::uint8_t>(is_upper ? raised(character) : character));
  }
  return text;
}

SecretBytes decode(std::string_view prefix, ByteView text) {
  const DeadStackWiper wiper;
  const std::string start = fmt::format("{}1", prefix);
  if (!starts_with(text, start)) { throw Error{Reason::damaged_key, "it does not start with " + start}; }
  if (if_mixed_case(text).declassify("damage is reported")) {
    throw Error{Reason::damaged_key, "it has both small and capital letters; copy it again from the original"};
  }

  SecretBytes digits;
  append(digits, text.subspan(start.size()));
  Word strangers = 0;
  for (std::uint8_t& digit : digits) {
    const Word successor = successor_of_digit(lowered(digit));
    strangers |= Mask::if_zero(successor).bits();
    digit = static_cast<std::uint8_t>((successor - 1) & 31);
  }
  const Mask is_whole = Mask::if_zero(strangers) & Mask::if_equal(residue_of(prefix, digits), 1);
  std::optional<SecretBytes> data;
  if (digits.size() >= checksum_digits && is_whole.declassify("damage is reported")) {
    data = from_digits(ByteView{digits}.first(digits.size() - checksum_digits), bits_per_digit);
  }
  if (!data) {
    throw Error{Reason::damaged_key,
                "it is damaged: a character was changed, lost or added; copy it again from the original"};
  }
  return std::move(*data);
}

}  // namespace mdpc::internal::age::bech32
