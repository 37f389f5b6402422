#include "core/ring/ring.hpp"

#include <algorithm>

#include "core/kernels/kernels.hpp"

namespace mdpc::internal {
namespace {

/// std::popcount may compile to a table look-up, so the bits are summed in parallel fields instead.
Word count_ones(Word x) {
  constexpr Word ones = ~Word{0};
  x -= (x >> 1) & (ones / 3);
  x = (x & (ones / 5)) + ((x >> 2) & (ones / 5));
  x = (x + (x >> 4)) & (ones / 17);
  return (x * (ones / 255)) >> (word_bits - 8);
}

}  // namespace

bool is_packed(Ring ring, ByteView bytes) {
  return bytes.size() == ring.packed_bytes() && bytes.back() >> ((ring.r - 1) % 8) <= 1;
}

void unpack(Ring ring, Element a, ByteView bytes) {
  std::ranges::copy(bytes, storage_of(a).begin());
  trim(ring, a);
}

void trim(Ring ring, Element a) {
  const std::size_t top = ring.r / word_bits;
  a[top] &= (Word{1} << (ring.r % word_bits)) - 1;
  std::ranges::fill(a.subspan(top + 1), Word{0});
}

void add(Element sum, ElementView a) {
  for (std::size_t i = 0; i < sum.size(); ++i) { sum[i] ^= a[i]; }
}

Word weight(ElementView a) {
  Word total = 0;
  for (const Word word : a) { total += count_ones(word); }
  return total;
}

void densify(const Kernels& kernels, Ring ring, Element a, SupportView positions, std::size_t first) {
  kernels.sparse->scatter(a, positions, static_cast<std::uint32_t>(first));
  trim(ring, a);
}

// Since x^r = 1, the upper r coefficients are added to the lower.
void reduce(Ring ring, Element a, std::span<const Word> wide) {
  const std::size_t top = ring.r / word_bits;
  const std::size_t shift = ring.r % word_bits;
  for (std::size_t i = 0; i <= top; ++i) {
    a[i] = wide[i] ^ (wide[top + i] >> shift) ^ ((wide[top + i + 1] << 1) << (word_bits - 1 - shift));
  }
  trim(ring, a);
}

std::size_t multiply_scratch(const Kernels& kernels, Ring ring) {
  return Workspace::size_of<Word>(kernels.product->scratch_words(ring));
}

void multiply(Workspace work, Ring ring, Element product, ElementView a, ElementView b) {
  const ProductKernels& kernels = *work.kernels().product;
  kernels.multiply(ring, product, a, b, work.take<Word>(kernels.scratch_words(ring)));
}

std::size_t multiply_by_sparse_scratch(const Kernels& kernels, Ring ring) {
  if (kernels.sparse->multiply == nullptr) { return multiply_scratch(kernels, ring); }
  return Workspace::size_of<Word>(kernels.sparse->multiply_scratch_words(ring));
}

void multiply_by_sparse(Workspace work, Ring ring, Element product, ElementView a, SupportView b) {
  const SparseKernels& kernels = *work.kernels().sparse;
  if (kernels.multiply == nullptr) {
    densify(work.kernels(), ring, product, b);
    multiply(work, ring, product, a, product);
  } else {
    kernels.multiply(ring, product, a, b, work.take<Word>(kernels.multiply_scratch_words(ring)));
  }
}

}  // namespace mdpc::internal
