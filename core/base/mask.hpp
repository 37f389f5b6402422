// Decisions about secrets, taken without a branch.
#pragma once

#include <type_traits>

#include "core/base/classify.hpp"

namespace mdpc::internal {

/// The target's unsigned machine word.
using Word = std::conditional_t<sizeof(void*) == 8, std::uint64_t, std::uint32_t>;
inline constexpr std::size_t word_bits = 8 * sizeof(Word);

/// All ones or all zeros. Nothing converts it to bool, so `if (mask)` does not compile.
class Mask {
 public:
  /// Set if the lowest bit of `x` is.
  static Mask if_odd(Word x) { return Mask{Word{0} - (x & 1)}; }
  static Mask if_top_bit(Word x) { return if_odd(x >> (word_bits - 1)); }
  static Mask if_zero(Word x) { return if_top_bit(~x & (x - 1)); }
  static Mask if_equal(Word a, Word b) { return if_zero(a ^ b); }
  /// Both operands must be below 2^(word_bits - 1).
  static Mask if_less(Word a, Word b) { return if_top_bit(a - b); }
  /// From `first` to `last`, with both. The same bound holds for all three.
  static Mask if_within(Word x, Word first, Word last) { return ~if_less(x, first) & ~if_less(last, x); }

  /// The two ranges have the same, public, length.
  template <typename Range>
  static Mask if_same(const Range& a, const Range& b) {
    Word difference = 0;
    for (std::size_t i = 0; i < a.size(); ++i) { difference |= static_cast<Word>(a[i] ^ b[i]); }
    return if_zero(difference);
  }

  Mask operator~() const { return Mask{~bits_}; }
  Mask operator&(Mask other) const { return Mask{bits_ & other.bits_}; }
  Mask operator|(Mask other) const { return Mask{bits_ | other.bits_}; }

  Word bits() const { return bits_; }

  template <typename T>
  T select(T if_set, T if_clear) const {
    static_assert(std::is_unsigned_v<T> && sizeof(T) <= sizeof(Word));
    return static_cast<T>(if_clear ^ ((if_set ^ if_clear) & bits_));
  }

  /// target <- source if the mask is set. Both have the same length.
  void copy_if_set(std::span<std::uint8_t> target, std::span<const std::uint8_t> source) const {
    for (std::size_t i = 0; i < target.size(); ++i) { target[i] = select(source[i], target[i]); }
  }

  bool declassify(const char* reason) const { return internal::declassify(bits_, reason) != 0; }

 private:
  // An optimiser that knew of only two possible values could turn a selection back into a branch.
  explicit Mask(Word bits) : bits_{bits} { asm("" : "+r"(bits_)); }

  Word bits_;
};

}  // namespace mdpc::internal
