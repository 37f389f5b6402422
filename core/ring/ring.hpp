// The ring GF(2)[x]/(x^r - 1) and the two ways to hold its elements. r is public; the elements may be secret.
#pragma once

#include <bit>

#include "core/base/workspace.hpp"

namespace mdpc::internal {

static_assert(std::endian::native == std::endian::little, "an element's words are read as its packed bytes");

struct Ring {
  std::size_t r;

  /// The words of a dense element: room for more than r bits, in whole vectors.
  constexpr std::size_t words() const { return round_up(r / word_bits + 1, vector_words); }
  constexpr std::size_t element_scratch() const { return Workspace::size_of<Word>(words()); }
  constexpr std::size_t packed_bytes() const { return (r + 7) / 8; }
};

/// A dense element: Ring::words() words. Bit i is the coefficient of x^i, and bits from r upwards are zero.
using Element = std::span<Word>;
using ElementView = std::span<const Word>;

/// A sparse element: the exponents of its nonzero terms, distinct and in any order. Only their number is public.
using Support = std::span<std::uint32_t>;
using SupportView = std::span<const std::uint32_t>;

inline Element take_element(Workspace& work, Ring ring) { return work.take<Word>(ring.words()); }

/// pack(a), as a view of a's own storage.
inline ByteView packed(Ring ring, ElementView a) {
  return {reinterpret_cast<const std::uint8_t*>(a.data()), ring.packed_bytes()};
}

/// Whether public bytes are pack(a) for some a: they have the right length, and no spare bit is set.
bool is_packed(Ring ring, ByteView bytes);

/// The inverse of `packed`. It drops any spare bits.
void unpack(Ring ring, Element a, ByteView bytes);

/// Clears the bits from r upwards.
void trim(Ring ring, Element a);

/// sum <- sum + a.
void add(Element sum, ElementView a);

/// The number of nonzero coefficients.
Word weight(ElementView a);

/// a <- the sum of x^(p - first) over those positions p with first <= p < first + r.
void densify(const Kernels& kernels, Ring ring, Element a, SupportView positions, std::size_t first = 0);

/// a <- wide mod (x^r - 1), for a degree below 2r. It reads 2 (r / word_bits + 1) words.
void reduce(Ring ring, Element a, std::span<const Word> wide);

/// product <- a * b. Any of the three may be the same element.
void multiply(Workspace work, Ring ring, Element product, ElementView a, ElementView b);
std::size_t multiply_scratch(const Kernels& kernels, Ring ring);

/// product <- a * b, for a sparse b with 4 to 255 positions, all below r. `product` and `a` must not overlap.
void multiply_by_sparse(Workspace work, Ring ring, Element product, ElementView a, SupportView b);
std::size_t multiply_by_sparse_scratch(const Kernels& kernels, Ring ring);

}  // namespace mdpc::internal
