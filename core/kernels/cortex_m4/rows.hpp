// Ring elements that are rotated by the steps of a walk, in constant time. r is above 64.
#pragma once

#include "core/ring/ring.hpp"

namespace mdpc::internal::cortex_m4 {

/// One of four elements whose words are interleaved, so that a loop reaches them all through one register.
/// Its first r bits count. Rotations use the words from there on, and the one before the first.
class Row {
 public:
  static constexpr std::size_t stride = 4;

  /// The memory of all four rows.
  static std::size_t scratch_words(Ring ring);

  /// The row with this number, from 0 to 3.
  Row(std::span<Word> scratch, std::size_t number) : first_{scratch.data() + stride + number} {}

  Word* data() const { return first_; }
  Word& operator[](std::size_t i) const { return first_[i * stride]; }

  /// Leaves the words beyond `a` as they are.
  void assign(ElementView a) const;

  /// Continues the row from bit r on with its own start, as far as one step can reach.
  void wrap_around(Ring ring) const;

 private:
  Word* first_;
};

/// out <- in / x^length, for a secret length from 1 to Walk::longest_step. This also wraps `in` around.
void rotate(Ring ring, Row out, Row in, Word length);

/// sum <- (sum + term) / x^length if `add` is set, and else sum / x^length. The term is the row after `sum`, and is
/// wrapped around already.
void add_and_rotate(Ring ring, Row sum, Mask add, Word length);

}  // namespace mdpc::internal::cortex_m4
