#include "core/mldsa/sampling.hpp"

#include "core/base/secret.hpp"
#include "core/mldsa/encoding.hpp"
#include "core/platform/platform.hpp"

namespace mdpc::internal::mldsa {
namespace {

void require_enough_output(bool enough) {
  if (!enough) { __builtin_trap(); }
}

/// Algorithm 11, IntegerToBytes.
template <std::size_t Length>
std::array<std::uint8_t, Length> integer_to_bytes(std::size_t x) {
  std::array<std::uint8_t, Length> bytes{};
  for (std::size_t i = 0; i < Length; ++i) { bytes[i] = static_cast<std::uint8_t>(x >> (8 * i)); }
  return bytes;
}

/// Algorithm 30, RejNTTPoly, with algorithm 14, CoeffFromThreeBytes.
void rej_ntt_poly(NttPoly& a_hat, platform::Parts rho) {
  std::array<std::uint8_t, rej_ntt_poly_bytes> s{};
  platform::hash(platform::Hash::shake128, s, rho);
  std::size_t j = 0;
  for (std::size_t at = 0; j < n && at < s.size(); at += 3) {
    const std::uint32_t z = s[at] | (std::uint32_t{s[at + 1]} << 8) | ((s[at + 2] & 0x7FU) << 16);
    if (z < q) { a_hat[j++] = z; }
  }
  require_enough_output(j == n);
}

/// Algorithm 31, RejBoundedPoly, with algorithm 15, CoeffFromHalfByte, for η = 4.
void rej_bounded_poly(Poly& a, platform::Parts rho) {
  Secret<rej_bounded_poly_bytes> z;
  platform::hash(platform::Hash::shake256, z.expose(), rho);
  std::size_t j = 0;
  for (std::size_t half = 0; j < n && half < 2 * rej_bounded_poly_bytes; ++half) {
    const std::uint32_t b = (std::uint32_t{z.expose()[half / 2]} >> (4 * (half % 2))) & 15;
    a[j] = subtract(eta, b);  // The next candidate overwrites one that is rejected.
    const Mask kept = Mask::if_less(b, 2 * eta + 1);
    j += kept.declassify("which half-bytes are skipped is independent of the values of the others") ? 1U : 0U;
  }
  require_enough_output(j == n);
}

/// A bit for each coefficient of a polynomial. Places are secret, so each access touches every word.
class SecretBits {
 public:
  SecretBits() = default;
  SecretBits(const SecretBits&) = delete;
  SecretBits& operator=(const SecretBits&) = delete;
  ~SecretBits() { wipe_object(words_); }

  /// bit[i] <- bit[j], and then bit[j] <- value. Bit i must be clear, and only i is public.
  void displace(std::size_t i, Word j, Mask value) {
    const Word bit = Word{1} << (j & (word_bits - 1));
    Word old = 0;
    for (std::size_t w = 0; w < words_.size(); ++w) {
      const Word here = Mask::if_less(j ^ (w * word_bits), word_bits).bits() & bit;
      old |= words_[w] & here;
      words_[w] = (words_[w] & ~here) | (value.bits() & here);
    }
    words_[i / word_bits] |= (~Mask::if_zero(old)).bits() & (Word{1} << (i % word_bits));
  }

  Mask at(std::size_t i) const { return Mask::if_odd(words_[i / word_bits] >> (i % word_bits)); }

 private:
  std::array<Word, n / word_bits> words_{};
};

/// SampleInBall's search: for each i from 256 - τ to 255, the next of the candidates that is at most i. Every candidate
/// is looked at, and one that fits is shifted in at the end of `places`, so no address tells how many were skipped.
void choose_places(Bytes places, ByteView candidates) {
  std::array<Word, tau / sizeof(Word) + 1> queue{};  // One long number, with a byte for each place.
  Word i = n - tau;
  for (const Word j : candidates) {
    const Mask fits = Mask::if_less(i, n) & ~Mask::if_less(i, j);
    Word carry = j;
    for (Word& word : queue) {
      const Word shifted = (word << 8) | carry;
      carry = word >> (word_bits - 8);
      word = fits.select(shifted, word);
    }
    i += fits.bits() & 1;
  }
  require_enough_output(Mask::if_equal(i, n).declassify("it is set for every seed that anyone can find"));
  for (std::size_t age = 0; age < tau; ++age) {
    places[tau - 1 - age] = static_cast<std::uint8_t>(queue[age / sizeof(Word)] >> (8 * (age % sizeof(Word))));
  }
  wipe_object(queue);
}

}  // namespace

// The c̃ of a rejected attempt is never published. To declassify it would be to assume that it is harmless to show a
// hash of that attempt's w1 and of μ, and so of a message that may be secret. Constant time costs little, and assumes
// nothing.
void sample_in_ball(Poly& c, ByteView rho) {
  Secret<sample_in_ball_bytes> output;
  platform::hash(platform::Hash::shake256, output.expose(), {rho});
  const ByteView signs = output.expose().first(8);
  Secret<tau> places;
  choose_places(places.expose(), output.expose().subspan(signs.size()));

  SecretBits nonzero;
  SecretBits negative;
  for (std::size_t step = 0; step < tau; ++step) {
    const std::size_t i = n - tau + step;
    const Word j = places.expose()[step];
    nonzero.displace(i, j, Mask::if_odd(1));
    negative.displace(i, j, Mask::if_odd(Word{signs[step / 8]} >> (step % 8)));
  }
  for (std::size_t i = 0; i < n; ++i) { c[i] = negative.at(i).select(q - 1, nonzero.at(i).select(Zq{1}, Zq{0})); }
}

void expand_a(NttMatrix& a_hat, ByteView rho) {
  for (std::size_t r = 0; r < k; ++r) {
    for (std::size_t s = 0; s < l; ++s) {
      rej_ntt_poly(a_hat[r][s], {rho, integer_to_bytes<1>(s), integer_to_bytes<1>(r)});
    }
  }
}

void expand_s(Vector<l>& s1, Vector<k>& s2, ByteView rho) {
  for (std::size_t r = 0; r < l; ++r) { rej_bounded_poly(s1[r], {rho, integer_to_bytes<2>(r)}); }
  for (std::size_t r = 0; r < k; ++r) { rej_bounded_poly(s2[r], {rho, integer_to_bytes<2>(r + l)}); }
}

void expand_mask(Vector<l>& y, ByteView rho, std::size_t kappa) {
  Secret<poly_bytes(z_bits)> v;
  for (std::size_t r = 0; r < l; ++r) {
    platform::hash(platform::Hash::shake256, v.expose(), {rho, integer_to_bytes<2>(kappa + r)});
    bit_unpack_gamma1(y[r], v.expose());
  }
}

}  // namespace mdpc::internal::mldsa
