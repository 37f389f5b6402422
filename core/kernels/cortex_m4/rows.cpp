// A rotation by 1 + 128 a + 32 b + c takes two passes. The first moves by 4 a words, and the second by b words and
// 1 + c bits. Both touch the same addresses whatever the length. They are not inlined, so that each has all the
// registers to itself.
#include "core/kernels/cortex_m4/rows.hpp"

#include <arm_acle.h>

#include <utility>

#include "core/kernels/cortex_m4/quad.hpp"
#include "core/kernels/cortex_m4/walk.hpp"

namespace mdpc::internal::cortex_m4 {
namespace {

constexpr std::size_t reach_words = Walk::longest_step / word_bits;
static_assert(reach_words == 4 * 4, "each of the two passes chooses among four words");

/// The words that the second pass writes, from the one before the row on.
std::size_t fine_words(Ring ring) { return round_up(ring.r / word_bits + 2, 8); }

/// The words that the first pass writes: the second needs four beyond the row's last. It reads 12 further.
std::size_t coarse_words(Ring ring) { return round_up(ring.r / word_bits + 5, 4 * 8); }

/// Sets the GE flags, which steer SEL: it gives its first operand if the mask is set. Writing the flags with MSR would
/// do on silicon, but Renode ignores that.
void choose_by(Mask mask) { static_cast<void>(__uadd8(mask.bits(), mask.bits())); }

Quad pick(Quad if_set, Quad if_clear) {
  return {__sel(if_set.a, if_clear.a), __sel(if_set.b, if_clear.b), __sel(if_set.c, if_clear.c),
          __sel(if_set.d, if_clear.d)};
}

/// Turns a stream of words x[i] into x[i + digit], for a secret digit below 4. That is a move by one or none, and then
/// by two or none, so each word is loaded once and three are carried along.
class Skip {
 public:
  /// Takes the two lowest bits of `digit`.
  explicit Skip(Word digit) : by_one_{Mask::if_odd(digit)}, by_two_{Mask::if_odd(digit / 2)} {}

  /// Takes the stream's first three words.
  void start(Word a, Word b, Word c) {
    choose_by(by_one_);
    first_ = __sel(b, a);
    second_ = __sel(c, b);
    ahead_ = c;
  }

  /// Takes the next four words, and gives four. A loop should call this twice, so that the carried words can alternate
  /// between two sets of registers instead of being copied.
  Quad next(Quad x) {
    choose_by(by_one_);
    const Quad moved = pick(x, {ahead_, x.a, x.b, x.c});
    choose_by(by_two_);
    const Quad out = pick(moved, {first_, second_, moved.a, moved.b});
    ahead_ = x.d;
    first_ = moved.c;
    second_ = moved.d;
    return out;
  }

 private:
  Mask by_one_;
  Mask by_two_;
  Word ahead_ = 0;
  Word first_ = 0;
  Word second_ = 0;
};

/// The words of a stream of the first pass are four apart in their row, so there are four streams.
constexpr std::size_t stream_stride = 4 * Row::stride;

/// out[i] <- x[i + 4 digit]. `read` gives a word of x from its address in `in`, and `read_four` four of a stream.
[[gnu::always_inline]] inline void move_coarsely(Ring ring, Row out, Row in, Word digit, auto read, auto read_four) {
  const std::size_t length = coarse_words(ring) * Row::stride;
  Skip skip{digit};
  for (std::size_t stream = 0; stream < 4; ++stream) {
    const Word* from = &in[stream];
    Word* to = &out[stream];
    skip.start(read(from), read(from + stream_stride), read(from + 2 * stream_stride));
    for (const Word* const end = from + length; from != end; from += 8 * stream_stride, to += 8 * stream_stride) {
      const Quad first = skip.next(read_four(from + 3 * stream_stride));
      first.store<stream_stride>(to);
      const Quad second = skip.next(read_four(from + 7 * stream_stride));
      second.store<stream_stride>(to + 4 * stream_stride);
    }
  }
}

[[gnu::noinline, gnu::flatten]] void copy_coarsely(Ring ring, Row out, Row in, Word digit) {
  const auto read = [](const Word* at) { return *at; };
  move_coarsely(ring, out, in, digit, read, [](const Word* at) { return Quad::load<stream_stride>(at); });
}

[[gnu::noinline, gnu::flatten]] void add_coarsely(Ring ring, Row sum, Mask add, Word digit) {
  const auto read = [&](const Word* at) { return at[0] ^ (at[1] & add.bits()); };
  // The registers have room for two words of the sum and two of the term at a time.
  const auto read_two = [&](const Word* at) {
    const Quad both = Quad::load<1, stream_stride>(at);
    return std::pair{both.a ^ (both.b & add.bits()), both.c ^ (both.d & add.bits())};
  };
  move_coarsely(ring, sum, sum, digit, read, [&](const Word* at) {
    const auto [a, b] = read_two(at);
    const auto [c, d] = read_two(at + 2 * stream_stride);
    return Quad{a, b, c, d};
  });
}

/// The next four words of a long integer times a power of two. That shifts a word in one cycle, where shifts by a
/// register take three. No two terms have a bit in common, so nothing carries out of a UMLAL.
Quad times(Quad x, Word factor, Word& carry) {
  Quad out{carry, 0, 0, 0};
  asm("umull %0, %1, %2, %3" : "=r"(out.b), "=r"(out.c) : "r"(x.b), "r"(factor));
  asm("umlal %0, %1, %2, %3" : "+r"(out.a), "+r"(out.b) : "r"(x.a), "r"(factor));
  asm("umull %0, %1, %2, %3" : "=r"(out.d), "=r"(carry) : "r"(x.d), "r"(factor));
  asm("umlal %0, %1, %2, %3" : "+r"(out.c), "+r"(out.d) : "r"(x.c), "r"(factor));
  return out;
}

/// row <- row from bit 1 + bits % 128 on. To move down by 1 + c bits is to move up by 31 - c, and to store a word
/// earlier.
[[gnu::noinline, gnu::flatten]] void move_finely(Ring ring, Row row, Word bits) {
  constexpr std::size_t apart = Row::stride;
  const Word factor = Word{1} << (~bits % word_bits);
  Skip skip{bits / word_bits};
  skip.start(row[0], row[1], row[2]);
  Word carry = 0;
  Word* at = row.data() - apart;
  for (const Word* const end = at + fine_words(ring) * apart; at != end; at += 8 * apart) {
    times(skip.next(Quad::load<apart>(at + 4 * apart)), factor, carry).store<apart>(at);
    times(skip.next(Quad::load<apart>(at + 8 * apart)), factor, carry).store<apart>(at + 4 * apart);
  }
}

}  // namespace

std::size_t Row::scratch_words(Ring ring) { return (1 + coarse_words(ring) + 3 * 4) * stride; }

void Row::assign(ElementView a) const {
  for (std::size_t i = 0; i < a.size(); ++i) { (*this)[i] = a[i]; }
}

// If the row is shorter than a step, this reads words that it has written itself. They are ready in time, since r > 64.
void Row::wrap_around(Ring ring) const {
  const Word factor = Word{1} << (ring.r % word_bits);
  Word* const to = &(*this)[ring.r / word_bits];
  Word carry = *to & (factor - 1);
#pragma GCC unroll 4
  for (std::size_t i = 0; i <= reach_words; ++i) {
    const std::uint64_t moved = std::uint64_t{(*this)[i]} * factor + carry;
    to[i * stride] = static_cast<Word>(moved);
    carry = static_cast<Word>(moved >> word_bits);
  }
}

void rotate(Ring ring, Row out, Row in, Word length) {
  in.wrap_around(ring);
  copy_coarsely(ring, out, in, (length - 1) / 128);
  move_finely(ring, out, length - 1);
}

void add_and_rotate(Ring ring, Row sum, Mask add, Word length) {
  sum.wrap_around(ring);
  add_coarsely(ring, sum, add, (length - 1) / 128);
  move_finely(ring, sum, length - 1);
}

}  // namespace mdpc::internal::cortex_m4
