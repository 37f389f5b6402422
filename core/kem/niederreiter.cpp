#include "core/kem/niederreiter.hpp"

#include <algorithm>

#include "core/decode/flipper.hpp"
#include "core/kernels/kernels.hpp"

namespace mdpc::internal {

ParityCheck Niederreiter::sample_key(Workspace& work, ByteView seed) const {
  const Support both = work.take<std::uint32_t>(2 * code.d);
  work.kernels().hash->shake256(storage_of(both), {seed});
  work.kernels().sparse->sample(both.first(code.d), code.ring.r);
  work.kernels().sparse->sample(both.last(code.d), code.ring.r);
  return {both.first(code.d), both.last(code.d)};
}

void Niederreiter::sample_error(Workspace work, ErrorVector error, ByteView seed) const {
  const Support positions = work.take<std::uint32_t>(code.t);
  work.kernels().hash->shake256(storage_of(positions), {seed});
  work.kernels().sparse->sample(positions, 2 * code.ring.r);
  densify(work.kernels(), code.ring, error[0], positions, 0);
  densify(work.kernels(), code.ring, error[1], positions, code.ring.r);
}

Mask Niederreiter::derive_public_key(Workspace work, Bytes public_key, ByteView seed) const {
  const Ring ring = code.ring;
  const ParityCheck h = sample_key(work, seed);
  const Element block = take_element(work, ring);
  const Element inverse = take_element(work, ring);

  densify(work.kernels(), ring, block, h[pivot]);
  invert(work, ring, code.order, inverse, block, h[pivot]);

  // If 2 generates the units modulo r, as for BIKE's r, every element of odd weight below r has an inverse.
  Mask invertible = Mask::if_odd(code.d);
  if (code.order != ring.r - 1) {
    multiply(work, ring, block, block, inverse);
    block[0] ^= 1;
    invertible = Mask::if_zero(weight(block));
  }

  multiply_by_sparse(work, ring, block, inverse, h[1 - pivot]);
  std::ranges::copy(packed(ring, block), public_key.begin());
  return invertible;
}

void Niederreiter::public_syndrome(Workspace work, Bytes out, ByteView public_key, ErrorVector error) const {
  const Element sum = take_element(work, code.ring);
  unpack(code.ring, sum, public_key);
  multiply(work, code.ring, sum, sum, error[1 - pivot]);
  add(sum, error[pivot]);
  std::ranges::copy(packed(code.ring, sum), out.begin());
}

void Niederreiter::secret_syndrome(Workspace work, Element syndrome, ParityCheck h, ByteView packed_syndrome) const {
  const Element unpacked = take_element(work, code.ring);
  unpack(code.ring, unpacked, packed_syndrome);
  multiply_by_sparse(work, code.ring, syndrome, unpacked, h[pivot]);
}

std::size_t Niederreiter::scratch(const Kernels& kernels) const {
  const std::size_t element = code.ring.element_scratch();
  const std::size_t to_generate = 2 * element + invert_scratch(kernels, code.ring);
  const std::size_t to_decode = 3 * element + Flipper::scratch(kernels, code);
  return Workspace::size_of<std::uint32_t>(2 * code.d) + std::max(to_generate, to_decode);
}

std::size_t Niederreiter::sending_scratch(const Kernels& kernels) const {
  const std::size_t element = code.ring.element_scratch();
  return 2 * element +
         std::max(Workspace::size_of<std::uint32_t>(code.t), element + multiply_scratch(kernels, code.ring));
}

}  // namespace mdpc::internal
