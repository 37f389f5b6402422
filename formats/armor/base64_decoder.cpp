#include "formats/armor/base64_decoder.hpp"

namespace mdpc::internal {
namespace {

std::string describe_character(Word code) {
  if (code > ' ' && code < 0x7F) { return fmt::format("'{}'", static_cast<char>(code)); }
  if (code == Character::typographic_dash) { return "a dash"; }
  return fmt::format("a character with code {}", code);
}

std::optional<Mangling> mangling_behind(Word stray) {
  switch (stray) {
    case 0x96:  // Windows-1252 has its dashes here.
    case 0x97:
    case Character::typographic_dash: return Mangling::dashes;
    case '<':
    case '&': return Mangling::html;
    case '%': return Mangling::url;
    case '\\': return Mangling::escapes;
    default: return std::nullopt;
  }
}

}  // namespace

Error Base64Decoder::damage(const std::string& cause, std::optional<Mangling> mangling) const {
  return damaged_line(text_.line(),
                      mangling ? fmt::format("{}: the block {}", cause, explanation_of(*mangling)) : cause);
}

/// For trouble at the '=' that was just peeked at. In quoted-printable a digit comes next, or on the next line.
Error Base64Decoder::damage_at_padding(const std::string& cause) {
  const Error plain = damage(cause);
  const Error quoted_printable = damage(cause, Mangling::quoted_printable);
  text_.drop();
  const std::optional<Character> next = text_.peek();
  return next && next->is_digit ? quoted_printable : plain;
}

/// Takes one character of a block, and returns how many bytes it completes in `out`.
std::size_t Base64Decoder::accept(const Character& character, Bytes out) {
  if (character.is('=')) {
    ++pads_;
    if (digits_ < 2) { throw damage_at_padding("misplaced '=', after characters that were lost or added"); }
  } else if (!character.is_digit) {
    throw damage(describe_character(character.code) + " does not belong in base64", mangling_behind(character.code));
  } else if (pads_ != 0) {
    throw damage("base64 goes on after its padding",
                 pads_ == 1 ? std::optional{Mangling::quoted_printable} : std::nullopt);
  }
  bits_ = (bits_ << 6) | character.value;
  if (++digits_ < 4) { return 0; }

  const Word unused = bits_ & ((Word{1} << (8 * pads_)) - 1);
  if (!Mask::if_zero(unused).declassify("these bits carry no data")) {
    throw damage_at_padding("the last base64 digit has unused bits set, so it was changed");
  }
  std::ranges::copy(big_endian<3>(bits_), out.begin());
  digits_ = bits_ = 0;
  return 3 - pads_;
}

void Base64Decoder::decode_into(Bytes& room) {
  while (room.size() >= Base64Kernels::line_bytes && text_.can_peek()) {
    const auto next = text_.peek();
    if (!next || next->is('-')) { break; }
    std::size_t count = digits_ == 0 && pads_ == 0 ? text_.decode_regular_lines(kernels_, room) : 0;
    if (count == 0) {
      count = accept(*next, room);
      text_.mark_useful(text_.character_offset());
      text_.drop();
    }
    room = room.subspan(count);
  }
}

ByteView Base64Decoder::decode_available() {
  throw_pending_damage();
  decoded_.resize(text_.most_decoded_bytes());
  Bytes room = decoded_;
  try {
    decode_into(room);
  } catch (const Error& error) {
    if (room.size() == decoded_.size()) { throw; }
    pending_damage_ = error;
  }
  return ByteView{decoded_}.first(decoded_.size() - room.size());
}

void Base64Decoder::throw_pending_damage() const {
  if (pending_damage_) { throw Error{*pending_damage_}; }
}

}  // namespace mdpc::internal
