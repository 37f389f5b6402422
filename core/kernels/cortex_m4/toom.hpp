// Toom-Cook multiplication in GF(2)[x], which takes five products of a third of the size. Karatsuba's method would take
// the equivalent of 5.7.
//
// An operand is read as a0 + a1 t + a2 t^2, with t a power of x. The product c0 + c1 t + ... + c4 t^4 follows from its
// values at t = 0, 1, y, 1/y and infinity. With y = x^16, a value is only one word longer than a third, multiplying by
// y^2 moves whole words, and dividing by 1 + y^2 is a running sum of words.
#pragma once

#include "core/kernels/cortex_m4/quad.hpp"
#include "core/kernels/kernels.hpp"

namespace mdpc::internal::cortex_m4 {

/// `Small` is a generic::Karatsuba, for the sizes at which that is quicker.
template <typename Small>
class Toom {
  static constexpr std::size_t least_words = 30;  ///< Found by measuring the suites.

  /// The word that starts in the middle of `low`.
  static Word straddling(Word low, Word high) { return (low >> 16) | (high << 16); }

  [[gnu::noinline]] static void add_to(Word* sum, const Word* a, std::size_t words) {
    for (const Word* const end = a + words / 4 * 4; a != end; a += 4, sum += 4) {
      (Quad::load(sum) ^ Quad::load(a)).store(sum);
    }
    for (std::size_t i = 0; i < words % 4; ++i) { sum[i] ^= a[i]; }
  }

  struct Thirds {
    std::size_t k;     ///< The words of a0 and of a1.
    std::size_t last;  ///< The words of a2, which may be up to two fewer.

    constexpr explicit Thirds(std::size_t n) : k{(n + 2) / 3}, last{n - 2 * k} {}

    /// Calls `visit` with i and word i of a0, a1 and a2.
    void for_each_word(const Word* a, auto visit) const {
      std::size_t i = 0;
      for (; i < last; ++i) { visit(i, a[i], a[k + i], a[2 * k + i]); }
      for (; i < k; ++i) { visit(i, a[i], a[k + i], Word{0}); }
    }
  };

  /// k words: a0 + a1 + a2.
  [[gnu::noinline]] static void evaluate_at_one(Word* value, const Word* a, Thirds thirds) {
    thirds.for_each_word(a, [&](std::size_t i, Word a0, Word a1, Word a2) { value[i] = a0 ^ a1 ^ a2; });
  }

  /// k + 1 words each: a0 + a1 y + a2 y^2, and a2 + a1 y + a0 y^2, which is y^2 times the value at 1/y.
  [[gnu::noinline]] static void evaluate_at_y(Word* up, Word* down, const Word* a, Thirds thirds) {
    Word up_carry = 0;
    Word down_carry = 0;
    thirds.for_each_word(a, [&](std::size_t i, Word a0, Word a1, Word a2) {
      up[i] = up_carry ^ a0 ^ (a1 << 16);
      down[i] = down_carry ^ a2 ^ (a1 << 16);
      up_carry = a2 ^ (a1 >> 16);
      down_carry = a0 ^ (a1 >> 16);
    });
    up[thirds.k] = up_carry;
    down[thirds.k] = down_carry;
  }

  /// Turns up = y (c1 + c2 y + c3 y^2), one = c1 + c2 + c3 and down = y (c3 + c2 y + c1 y^2) into c1, c2 and c3.
  //
  // With e = c1 + c3, we have up + down = (1 + y^2) y e, then c2 = one + e, and up + y^2 (c2 + y e) = (1 + y^2) y c1.
  // Word i of e or c1 straddles words i and i + 1 of y e or y c1, so those two run a word ahead.
  [[gnu::noinline]] static void interpolate(Word* up, Word* one, Word* down, std::size_t words) {
    Word y_e = up[0] ^ down[0];
    Word y_c1 = up[0];
    for (std::size_t i = 0; i < words; ++i) {
      const Word next_y_e = y_e ^ up[i + 1] ^ down[i + 1];
      const Word e = straddling(y_e, next_y_e);
      const Word c2 = one[i] ^ e;
      const Word next_y_c1 = y_c1 ^ up[i + 1] ^ c2 ^ y_e;
      const Word c1 = straddling(y_c1, next_y_c1);
      up[i] = c1;
      one[i] = c2;
      down[i] = c1 ^ e;
      y_e = next_y_e;
      y_c1 = next_y_c1;
    }
  }

  /// product <- a * b, unreduced: n words by n words into 2n.
  static void multiply(Word* product, const Word* a, const Word* b, std::size_t n, Word* scratch) {
    if (n < least_words) { return Small::multiply(product, a, b, n, scratch); }
    const Thirds thirds{n};
    const std::size_t k = thirds.k;
    Word* const up = scratch;
    Word* const down = up + 2 * (k + 1);
    Word* const rest = down + 2 * (k + 1);
    Word* const c0 = product;
    Word* const one = product + 2 * k;
    Word* const c4 = product + 4 * k;

    // The operands' values borrow the product's room until c0 and c4 need it.
    const auto value = [&](std::size_t i) { return product + i * (k + 1); };
    evaluate_at_y(value(0), value(2), a, thirds);
    evaluate_at_y(value(1), value(3), b, thirds);
    multiply(up, value(0), value(1), k + 1, rest);
    multiply(down, value(2), value(3), k + 1, rest);
    evaluate_at_one(product, a, thirds);
    evaluate_at_one(product + k, b, thirds);
    multiply(one, product, product + k, k, rest);
    multiply(c0, a, b, k, rest);
    multiply(c4, a + 2 * k, b + 2 * k, thirds.last, rest);

    // c0 and c4 are taken out of the other three values. A factor of y^4 is two words.
    for (Word* const sum : {up, one, down + 2}) { add_to(sum, c0, 2 * k); }
    for (Word* const sum : {up + 2, one, down}) { add_to(sum, c4, 2 * thirds.last); }
    interpolate(up, one, down, 2 * k);
    add_to(product + k, up, 2 * k);
    add_to(product + 3 * k, down, k + thirds.last);
  }

  /// It grows with n, so the longest of the five products takes the most.
  static constexpr std::size_t scratch_for(std::size_t n) {
    if (n < least_words) { return Small::scratch_limbs(n); }
    const std::size_t longest = Thirds{n}.k + 1;
    return 4 * longest + scratch_for(longest);
  }

  static std::size_t words_of(Ring ring) { return ring.r / word_bits + 1; }

  static std::size_t scratch_words(Ring ring) {
    static_assert(scratch_for(least_words - 1) <= scratch_for(least_words));
    return 2 * words_of(ring) + scratch_for(words_of(ring));
  }

  static void multiply_in_ring(Ring ring, Element product, ElementView a, ElementView b, std::span<Word> scratch) {
    const std::size_t n = words_of(ring);
    multiply(scratch.data(), a.data(), b.data(), n, scratch.data() + 2 * n);
    reduce(ring, product, scratch);
  }

 public:
  static constexpr ProductKernels kernels{scratch_words, multiply_in_ring};
};

}  // namespace mdpc::internal::cortex_m4
