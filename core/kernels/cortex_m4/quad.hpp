// Four words in registers: what these kernels have in place of a vector.
#pragma once

#include "core/base/mask.hpp"

namespace mdpc::internal::cortex_m4 {

struct Quad {
  Word a;
  Word b;
  Word c;
  Word d;

  // Loads in a row take a cycle each, but for the first, and so does a store. Left alone, the compiler would pair them
  // into LDRD and STRD, which take three, or spread them out. `volatile` stops the one, and the barriers the other.
  /// The third word is `PairStride` after the first, and the fourth as far after the second.
  template <std::size_t Stride = 1, std::size_t PairStride = 2 * Stride>
  static Quad load(const volatile Word* words) {
    asm volatile("");
    const Quad quad{words[0], words[Stride], words[PairStride], words[PairStride + Stride]};
    asm volatile("");
    return quad;
  }

  template <std::size_t Stride = 1>
  void store(volatile Word* words) const {
    words[0] = a;
    words[Stride] = b;
    words[2 * Stride] = c;
    words[3 * Stride] = d;
  }

  Quad operator^(Quad x) const { return {a ^ x.a, b ^ x.b, c ^ x.c, d ^ x.d}; }
  Quad operator&(Quad x) const { return {a & x.a, b & x.b, c & x.c, d & x.d}; }
  Quad without(Quad x) const { return {a & ~x.a, b & ~x.b, c & ~x.c, d & ~x.d}; }
};

}  // namespace mdpc::internal::cortex_m4
