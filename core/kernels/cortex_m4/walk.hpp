// A walk from 0 to r in short steps, which stops at every position of a secret support.
//
// Rotating an element by a secret amount costs a pass over it for every two bits of the amount. Neighbouring positions
// are close together, so it is cheaper to rotate from one to the next than to start afresh for each. A gap that is too
// wide for one step takes several, and those that end between positions are masked out.
#pragma once

#include "core/ring/ring.hpp"

namespace mdpc::internal::cortex_m4 {

/// The number of steps depends only on r and on the number of positions. Where they lead is secret.
class Walk {
 public:
  static constexpr Word longest_step = 512;

  /// Starts at 0, and borrows the positions. There are at least four, all are below r, and r is at most 2^16.
  Walk(Ring ring, SupportView positions);

  /// When none is left, the walk is at r, and it has taken exactly one step from each position.
  std::size_t steps_left() const { return steps_left_; }

  /// Set if the next step starts from a position.
  Mask at_position() const { return at_position_; }

  /// Takes a step, and returns its length, from 1 to `longest_step`.
  Word step();

 private:
  Word distance_to_next(Word from) const;

  Ring ring_;
  SupportView positions_;
  std::size_t steps_left_;
  Word at_ = 0;
  Mask at_position_;
};

}  // namespace mdpc::internal::cortex_m4
