#include "formats/armor/base64_decoder.hpp"

#include <utility>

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

/// Why the character that was just peeked at cannot come next, if so. A '=' has then been dropped.
std::optional<Error> Base64Decoder::flaw_in(const Character& character) {
  if (character.is_digit) {
    if (pads_ == 0) { return std::nullopt; }
    return damage("base64 goes on after its padding",
                  pads_ == 1 ? std::optional{Mangling::quoted_printable} : std::nullopt);
  }
  if (!character.is('=')) {
    return damage(describe_character(character.code) + " does not belong in base64", mangling_behind(character.code));
  }
  if (digits_ < 2) { return damage_at_padding("misplaced '=', after characters that were lost or added"); }
  const bool ends_group = digits_ + pads_ == 3;
  if (ends_group && !Mask::if_zero(spare_bits()).declassify("these bits carry no data")) {
    return damage_at_padding("the last base64 digit has unused bits set, so it was changed");
  }
  return std::nullopt;
}

/// Puts three bytes into `out`, and returns how many of them the group's digits fill.
std::size_t Base64Decoder::end_group(Bytes out) {
  std::ranges::copy(big_endian<3>(bits_ << (6 * (4 - digits_))), out.begin());
  bits_ = 0;
  return 6 * std::exchange(digits_, 0) / 8;
}

/// Takes the character that was just peeked at, unless it is the first damage. Returns how many bytes it completes.
std::size_t Base64Decoder::accept(const Character& character, Bytes out) {
  if (const std::optional<Error> flaw = is_past_damage_ ? std::nullopt : flaw_in(character)) {
    meet_damage(*flaw);
    return 0;
  }
  text_.mark_useful(text_.character_offset());
  text_.drop();
  if (character.is_digit) {
    bits_ = (bits_ << 6) | character.value;
    ++digits_;
  } else if (!is_past_damage_) {
    ++pads_;
  }
  return digits_ + pads_ == 4 ? end_group(out) : 0;
}

void Base64Decoder::meet_damage(const Error& damage) {
  if (!report_) { throw Error{damage}; }
  pads_ = 0;
  if (!std::exchange(is_past_damage_, true)) { report_(damage); }
}

ByteView Base64Decoder::finish_group() {
  if (digits_ == 0) { return {}; }
  const bool has_more = !Mask::if_zero(spare_bits()).declassify("only a ciphertext is decoded past damage");
  return ByteView{decoded_}.first(end_group(decoded_) + (has_more ? 1 : 0));
}

void Base64Decoder::decode_into(Bytes& room) {
  while (room.size() >= Base64Kernels::line_bytes && text_.can_peek()) {
    const auto next = text_.peek();
    if (!next || next->is('-')) { break; }
    const std::size_t count = digits_ == 0 && pads_ == 0 ? text_.decode_regular_lines(kernels_, room) : 0;
    room = room.subspan(count != 0 ? count : accept(*next, room));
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
