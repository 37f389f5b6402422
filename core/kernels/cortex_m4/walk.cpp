#include "core/kernels/cortex_m4/walk.hpp"

#include <arm_acle.h>

#include <algorithm>

#include "core/kernels/cortex_m4/quad.hpp"

namespace mdpc::internal::cortex_m4 {
namespace {

Word smaller(Word a, Word b) { return Mask::if_less(a, b).select(a, b); }

/// The same in each half of a word. The subtraction saturates at 0.
Word smaller_halves(Word a, Word b) { return a - __uqsub16(a, b); }

/// Enough steps for every support, and no more than r.
//
// The positions cut the way from 0 to r into n gaps, at most one more than there are positions. A gap of g >= 1 takes
// 1 + floor((g - 1) / longest_step) steps, and the values of g - 1 add up to r - n. The total grows with n.
std::size_t steps_for(Ring ring, std::size_t positions) {
  const std::size_t gaps = std::min(positions + 1, ring.r);
  return gaps + (ring.r - gaps) / Walk::longest_step;
}

}  // namespace

Walk::Walk(Ring ring, SupportView positions)
    : ring_{ring},
      positions_{positions},
      steps_left_{steps_for(ring, positions.size())},
      at_position_{Mask::if_zero(distance_to_next(0))} {}

// A step goes as far as it may, so r would be reached in time, and usually early. But it also leaves one unit of the
// way for each later step. Once that limit binds, the walk goes on in steps of 1, and so misses no position.
Word Walk::step() {
  --steps_left_;
  const Word gap = 1 + distance_to_next(at_ + 1);
  const Word length = smaller(smaller(gap, longest_step), ring_.r - steps_left_ - at_);
  at_ += length;
  at_position_ = Mask::if_equal(length, gap);
  return length;
}

// The least of all p - from, modulo 2^16. For a position that is behind, that is at least r - from, so it holds up no
// step. Every step looks at every position, two at a time, which is cheap beside a rotation and needs no sorting.
Word Walk::distance_to_next(Word from) const {
  const Word from_twice = from | (from << 16);
  const auto distances = [&](Word p, Word q) { return __usub16(p | (q << 16), from_twice); };
  const auto least_of_four = [&](const std::uint32_t* at) {
    const Quad four = Quad::load(at);
    return smaller_halves(distances(four.a, four.b), distances(four.c, four.d));
  };
  const std::uint32_t* const last_four = positions_.last<4>().data();  // They may overlap those before them.
  Word least = least_of_four(last_four);
  for (const std::uint32_t* at = positions_.data(); at < last_four; at += 4) {
    least = smaller_halves(least, least_of_four(at));
  }
  return smaller(least & 0xFFFF, least >> 16);
}

}  // namespace mdpc::internal::cortex_m4
