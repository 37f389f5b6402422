// The counters are the sum, over the positions p, of u / x^p. A walk passes through all those rotations, and they are
// added as bit slices, four steps at a time.
#include "core/kernels/cortex_m4/counters.hpp"

#include <algorithm>

#include "core/kernels/cortex_m4/quad.hpp"
#include "core/kernels/cortex_m4/rows.hpp"
#include "core/kernels/cortex_m4/walk.hpp"
#include "core/kernels/kernels.hpp"

namespace mdpc::internal::cortex_m4 {
namespace {

/// Adds a and b to `sum` in each bit, and returns the carries. In this form it needs no fourth register.
Word full_add(Word& sum, Word a, Word b) {
  const Word a_differs = a ^ b;
  const Word sum_differs = sum ^ b;
  sum ^= a_differs;
  return (a_differs | sum_differs) ^ sum;
}

/// Adds the four rows, each under its mask, to the two lowest planes. The carries replace the first row.
[[gnu::noinline]] void add_four_rows(Word* planes, std::size_t words, Row first, Quad masks) {
  volatile Word* ones = planes;  // For the reason that Quad gives.
  volatile Word* twos = planes + words;
  volatile Word* column = first.data();
  const auto add_column = [&](std::size_t i) {
    Word one = ones[i];
    Word two = twos[i];
    const Quad rows = Quad::load(column + i * Row::stride) & masks;
    const Word carry = full_add(one, rows.a, rows.b);
    column[i * Row::stride] = full_add(two, carry, full_add(one, rows.c, rows.d));
    ones[i] = one;
    twos[i] = two;
  };
  for (const Word* const end = planes + words; ones != end; ones += 4, twos += 4, column += 4 * Row::stride) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) { add_column(i); }
  }
}

/// Adds a row to `count` planes, up to Most. Each count has its own loop, without an inner one.
template <std::size_t Most = counter_planes(255) - 2>
[[gnu::noinline]] void add_row(Word* planes, std::size_t words, std::size_t count, Row row) {
  if constexpr (Most > 1) {
    if (count < Most) { return add_row<Most - 1>(planes, words, count, row); }
  }
  const Word* column = row.data();
  for (const Word* const end = planes + words; planes != end; planes += 4, column += 4 * Row::stride) {
    Quad carry = Quad::load<Row::stride>(column);
    Word* plane = planes;
#pragma GCC unroll 8
    for (std::size_t k = 0; k < Most; ++k, plane += words) {
      asm("" : "+r"(plane));  // Or the compiler keeps a pointer for each plane, and runs out of registers.
      const Quad sum = Quad::load(plane) ^ carry;
      sum.store(plane);
      carry = carry.without(sum);
    }
  }
}

}  // namespace

void count(Ring ring, std::span<Word> planes, ElementView u, SupportView positions, std::span<Word> scratch) {
  const std::size_t words = ring.words();
  Walk walk{ring, positions};
  const auto row = [&](std::size_t step) { return Row{scratch, step % 4}; };
  std::ranges::fill(planes, Word{0});

  // A row is u, rotated to where a step starts. The last step is left out, since it would only lead back to u.
  const std::size_t steps = walk.steps_left();
  row(0).assign(u);
  for (std::size_t done = 0; done < steps;) {
    std::array<Word, 4> masks{};  // Those of a short last group stay clear.
    for (const std::size_t end = std::min(done + 4, steps); done < end; ++done) {
      if (done != 0) { rotate(ring, row(done), row(done - 1), walk.step()); }
      masks[done % 4] = walk.at_position().bits();
    }
    add_four_rows(planes.data(), words, row(0), {masks[0], masks[1], masks[2], masks[3]});
    const std::size_t planes_in_use = counter_planes(std::min(done, positions.size()));
    add_row(&planes[2 * words], words, planes_in_use - 2, row(0));
  }
}

}  // namespace mdpc::internal::cortex_m4
