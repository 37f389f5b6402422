// Work at secret positions, on the Cortex-M4.
#include <arm_acle.h>

#include <algorithm>

#include "core/kernels/cortex_m4/cortex_m4.hpp"
#include "core/kernels/cortex_m4/counters.hpp"
#include "core/kernels/cortex_m4/rows.hpp"
#include "core/kernels/cortex_m4/walk.hpp"
#include "core/kernels/generic/threshold.hpp"
#include "core/ring/sample.hpp"

namespace mdpc::internal::cortex_m4 {
namespace {

// Horner's rule. A term that is added at position p is then divided by x^(r - p), which is to multiply it by x^p.
void multiply(Ring ring, Element product, ElementView a, SupportView positions, std::span<Word> scratch) {
  Walk walk{ring, positions};
  const Row sum{scratch, 0};
  const Row term{scratch, 1};
  std::ranges::fill(scratch, Word{0});
  term.assign(a);
  term.wrap_around(ring);
  while (walk.steps_left() > 0) {
    const Mask add = walk.at_position();
    add_and_rotate(ring, sum, add, walk.step());
  }
  for (std::size_t i = 0; i < product.size(); ++i) { product[i] = sum[i]; }
  trim(ring, product);
}

/// Hides a value's range from the optimiser. It then keeps a multiplication, which MLA does along with an addition.
Word opaque(Word x) {
  asm("" : "+r"(x));
  return x;
}

/// Fills N words, whose first bit stands for position `first`. A position adds its bit, times 0 or 1, to each of them.
template <std::size_t N>
[[gnu::noinline]] void scatter_words(Word* words, SupportView positions, std::uint32_t first) {
  std::array<Word, N> sums{};
  for (const std::uint32_t position : positions) {
    const std::uint32_t index = position - first;
    const Word bit = opaque(Word{1} << (index % word_bits));
    // One bit for each word. A position outside them, even one below `first`, sets a bit from N up to 31.
    const Word chosen = Word{1} << __usat(static_cast<std::int32_t>(index / word_bits), 5);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < N; ++i) { sums[i] += opaque((chosen >> i) & 1) * bit; }
  }
#pragma GCC unroll 8
  for (std::size_t i = 0; i < N; ++i) { words[i] = sums[i]; }
}

void scatter(std::span<Word> words, SupportView positions, std::uint32_t first) {
  std::size_t i = 0;
  for (; i + 8 <= words.size(); i += 8) { scatter_words<8>(&words[i], positions, first + i * word_bits); }
  for (; i < words.size(); i += 4) { scatter_words<4>(&words[i], positions, first + i * word_bits); }
}

}  // namespace

const SparseKernels walking_sparse{
    sample, scatter, Row::scratch_words, count, generic::toggle_at_least<Word>, Row::scratch_words, multiply};

}  // namespace mdpc::internal::cortex_m4
