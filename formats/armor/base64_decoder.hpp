// Decodes the base64 between two markers. This is the only part of the reader that handles a secret key's bits.
#pragma once

#include <functional>

#include "formats/armor/mangling.hpp"
#include "formats/armor/text.hpp"

namespace mdpc::internal {

/// Constant time in the digits. It accepts one encoding of any bytes, and throws an Error with the line for all others.
class Base64Decoder {
 public:
  Base64Decoder(const Kernels& kernels, Text& text) : kernels_{*kernels.base64}, text_{text} {}

  void start_block() { digits_ = pads_ = bits_ = 0; }

  /// Decodes up to a dash or the end of the text, as far as it can without waiting for input. So an empty result only
  /// means "none yet". The bytes last until the next call. Damage is thrown once all the bytes before it were given.
  ByteView decode_available();

  /// Throws the damage that lies just after the bytes that were last given, if there is any.
  void throw_pending_damage() const;

  bool is_in_mid_group() const { return digits_ != 0; }

  /// For the salvage of a ciphertext. The first damage goes to `report` and is not thrown, and from there on the digits
  /// are decoded and all else is dropped.
  void go_on_past_damage(std::function<void(const Error&)> report) { report_ = std::move(report); }

  /// Throws it, unless the decoder goes on past damage.
  void meet_damage(const Error& damage);

  /// Ends a group that damage has left unfinished. Its last bits make a byte only if one of them is set.
  ByteView finish_group();

 private:
  Error damage(const std::string& cause, std::optional<Mangling> mangling = {}) const;
  Error damage_at_padding(const std::string& cause);
  std::optional<Error> flaw_in(const Character& character);
  std::size_t accept(const Character& character, Bytes out);
  std::size_t end_group(Bytes out);
  /// Those of the group that make no whole byte.
  Word spare_bits() const { return bits_ & ((Word{1} << (6 * digits_ % 8)) - 1); }
  void decode_into(Bytes& room);

  const Base64Kernels& kernels_;
  Text& text_;
  SecretBytes decoded_;
  std::optional<Error> pending_damage_;
  std::function<void(const Error&)> report_;
  bool is_past_damage_ = false;
  Word bits_ = 0;           ///< Of the group of four characters that is being read.
  std::size_t digits_ = 0;  ///< In that group, not counting padding.
  std::size_t pads_ = 0;    ///< In the block.
};

}  // namespace mdpc::internal
