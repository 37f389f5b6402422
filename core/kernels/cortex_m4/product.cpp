// Carry-less products on UMULL and UMLAL.
#include "core/kernels/cortex_m4/cortex_m4.hpp"
#include "core/kernels/cortex_m4/toom.hpp"
#include "core/kernels/generic/karatsuba.hpp"

namespace mdpc::internal::cortex_m4 {
namespace {

/// Replaces each pair of words from `pairs` up to `end` by its product. Their number is a positive multiple of 3.
//
// As in the portable kernel, part i of an operand keeps its bits i modulo 4, and the products of parts i and j with
// i + j = c (mod 4) give the result's bits c modulo 4. UMLAL adds them up, and a mask drops the carries before any
// column can reach 16. A product has eight terms in only one column, 28 + i + j, so two whose i + j differ need no mask
// between.
//
// This takes all 14 registers, which the compiler does not manage. The parts of one operand are in r4 to r7, and those
// of the other in r8 to r11. The result gathers in r2 and r3, and one class c in r12 and lr.
[[gnu::naked]] void multiply_pairs(Word* /*pairs*/, const Word* /*end*/) {
  asm(R"(
    .macro mask_and_add mask, a, b
    and   r12, r12, #\mask
    and   lr, lr, #\mask
    umlal r12, lr, \a, \b
    .endm

    .macro mask_and_keep mask
    and   r12, r12, #\mask
    and   lr, lr, #\mask
    orr   r2, r2, r12
    orr   r3, r3, lr
    .endm

    push  {r4-r11, lr}
  1:
    .rept 3
    ldr   r7, [r0]
    ldr   r11, [r0, #4]
    and   r4, r7, #0x11111111
    and   r5, r7, #0x22222222
    and   r6, r7, #0x44444444
    and   r7, r7, #0x88888888
    and   r8, r11, #0x11111111
    and   r9, r11, #0x22222222
    and   r10, r11, #0x44444444
    and   r11, r11, #0x88888888

    @ Class 1 has two such pairs, and the result's registers are still free for the second.
    umull r12, lr, r4, r9
    umlal r12, lr, r6, r11
    umull r2, r3, r5, r8
    umlal r2, r3, r7, r10
    eor   r2, r2, r12
    eor   r3, r3, lr
    and   r2, r2, #0x22222222
    and   r3, r3, #0x22222222

    umull r12, lr, r4, r8
    umlal r12, lr, r5, r11
    mask_and_add 0x11111111, r6, r10
    mask_and_add 0x11111111, r7, r9
    mask_and_keep 0x11111111

    umull r12, lr, r4, r10
    umlal r12, lr, r7, r11
    mask_and_add 0x44444444, r5, r9
    mask_and_add 0x44444444, r6, r8
    mask_and_keep 0x44444444

    umull r12, lr, r4, r11
    mask_and_add 0x88888888, r5, r10
    mask_and_add 0x88888888, r6, r9
    mask_and_add 0x88888888, r7, r8
    mask_and_keep 0x88888888

    str   r3, [r0, #4]
    str   r2, [r0], #8
    .endr
    cmp   r0, r1
    bne   1b
    pop   {r4-r11, pc}

    .purgem mask_and_add
    .purgem mask_and_keep
  )");
}

struct Base {
  using Limb = Word;
  static constexpr std::size_t max_limbs = 7;

  /// The products of single words that `multiply<n>` takes.
  static constexpr std::size_t pairs_for(std::size_t n) {
    return n <= 3 ? n * (n + 1) / 2 : 2 * pairs_for(n - n / 2) + pairs_for(n / 2);
  }

  template <std::size_t N>
  [[gnu::noinline, gnu::flatten]] static void multiply(Word* product, const Word* a, const Word* b) {
    std::array<Word, 2 * round_up(pairs_for(N), 3)> pairs;
    if constexpr (pairs_for(N) % 3 != 0) { pairs = {}; }
    spread<N>(pairs.data(), a);
    spread<N>(pairs.data() + 1, b);
    multiply_pairs(pairs.data(), pairs.data() + pairs.size());
    gather<N>(product, pairs.data());
  }

 private:
  /// Writes one operand's half of each pair. Up to three words, these are every word and every sum of two
  /// (Weimerskirch and Paar, "Generalizations of the Karatsuba Algorithm for Efficient Implementations").
  template <std::size_t N>
  static void spread(Word* pairs, const Word* operand) {
    std::array<Word, N> a;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < N; ++i) { a[i] = operand[i]; }
    if constexpr (N <= 3) {
#pragma GCC unroll 3
      for (std::size_t i = 0; i < N; ++i) {
        pairs[2 * i] = a[i];
#pragma GCC unroll 3
        for (std::size_t j = 0; j < i; ++j) { pairs[2 * (N + i + j - 1)] = a[i] ^ a[j]; }
      }
    } else {
      constexpr std::size_t low = N - N / 2;
      spread<low>(pairs, a.data());
      spread<N / 2>(pairs + 4 * pairs_for(low), &a[low]);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < N / 2; ++i) { a[i] ^= a[low + i]; }
      spread<low>(pairs + 2 * pairs_for(low), a.data());
    }
  }

  /// Puts the product together from those of the pairs, in the order of `spread`.
  template <std::size_t N>
  static void gather(Word* product, const Word* pairs) {
    std::array<Word, 2 * N> sum{};
    if constexpr (N <= 3) {
#pragma GCC unroll 3
      for (std::size_t i = 0; i < N; ++i) {
#pragma GCC unroll 3
        for (std::size_t j = 0; j < N; ++j) {
          add_to<2>(&sum[i + j], pairs + 2 * i);
          if (j < i) { add_to<2>(&sum[i + j], pairs + 2 * (N + i + j - 1)); }
        }
      }
    } else {
      constexpr std::size_t low = N - N / 2;
      std::array<Word, 2 * low> middle;
      gather<low>(sum.data(), pairs);
      gather<low>(middle.data(), pairs + 2 * pairs_for(low));
      gather<N / 2>(&sum[2 * low], pairs + 4 * pairs_for(low));
      add_to<2 * low>(middle.data(), sum.data());
      add_to<N / 2 * 2>(middle.data(), &sum[2 * low]);
      add_to<2 * low>(&sum[low], middle.data());
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < 2 * N; ++i) { product[i] = sum[i]; }
  }

  template <std::size_t N>
  static void add_to(Word* sum, const Word* a) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < N; ++i) { sum[i] ^= a[i]; }
  }
};

}  // namespace

const ProductKernels toom_product = Toom<generic::Karatsuba<Base>>::kernels;

}  // namespace mdpc::internal::cortex_m4
