// The standard's loop over `len` is a recursion of templates here, so that each layer is compiled for its own length.
// Between the layers, entries are only congruent to the standard's: they are reduced once, at the end.
#include "core/mldsa/ntt.hpp"

#include <algorithm>

namespace mdpc::internal::mldsa {
namespace {

using Unreduced = std::array<std::uint32_t, n>;

/// Algorithm 43, BitRev8.
consteval std::size_t bit_rev8(std::size_t m) {
  std::size_t reversed = 0;
  for (unsigned i = 0; i < 8; ++i) { reversed |= ((m >> i) & 1) << (7 - i); }
  return reversed;
}

/// Appendix B: zetas[m] = ζ^BitRev8(m) mod q.
constexpr auto zetas = []() consteval {
  std::array<Factor, n> table{};
  Zq power = 1;
  for (std::size_t exponent = 0; exponent < n; ++exponent) {
    table[bit_rev8(exponent)] = Factor::of(power);
    power = multiply(power, zeta);
  }
  return table;
}();

/// The layers of NTT from `Len` down to 1. Each adds at most 2q to an entry.
template <std::size_t Len>
void forward_layers(Unreduced& w) {
  constexpr std::size_t blocks = n / (2 * Len);
  for (std::size_t block = 0; block < blocks; ++block) {
    const Factor z = zetas[blocks + block];
    const std::size_t start = 2 * Len * block;
    for (std::size_t j = 0; j < Len; ++j) {
      const std::uint32_t t = z.times(w[start + j + Len]);
      w[start + j + Len] = w[start + j] + 2 * q - t;
      w[start + j] += t;
    }
  }
  if constexpr (Len > 1) { forward_layers<Len / 2>(w); }
}

/// The layers of NTT^-1 from `Len` up to 128. Each takes entries below Len · q, and doubles that bound: 256q < 2^31.
template <std::size_t Len>
void inverse_layers(Unreduced& w) {
  constexpr std::size_t blocks = n / (2 * Len);
  constexpr std::uint32_t bound = Len * q;
  for (std::size_t block = 0; block < blocks; ++block) {
    const Factor z = zetas[2 * blocks - 1 - block];  // The standard negates this, and we negate the difference.
    const std::size_t start = 2 * Len * block;
    for (std::size_t j = 0; j < Len; ++j) {
      const std::uint32_t t = w[start + j];
      w[start + j] = t + w[start + j + Len];
      w[start + j + Len] = z.times(w[start + j + Len] + bound - t);
    }
  }
  if constexpr (Len < n / 2) { inverse_layers<2 * Len>(w); }
}

}  // namespace

void ntt(NttPoly& w_hat, const Poly& w) {
  std::ranges::copy(w, w_hat.begin());
  forward_layers<n / 2>(w_hat);
  for (Zq& x : w_hat) { x = reduce(x); }
}

void inverse_ntt(Poly& w, const NttPoly& w_hat) {
  constexpr Factor f = Factor::of(8'347'681);
  static_assert(multiply(f.value, n) == 1);
  std::ranges::copy(w_hat, w.begin());
  inverse_layers<1>(w);
  for (Zq& x : w) { x = reduce_once(f.times(x)); }
}

}  // namespace mdpc::internal::mldsa
