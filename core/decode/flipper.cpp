#include "core/decode/flipper.hpp"

#include <algorithm>

#include "core/kernels/kernels.hpp"

namespace mdpc::internal {
namespace {

/// Keeping h0 and h1 dense saves making them again for every pass. A 32-bit target is shorter of memory than of time,
/// and the Cortex-M4 multiplies by their supports.
constexpr bool keeps_dense_h = word_bits > 32;

}  // namespace

std::size_t Flipper::scratch(const Kernels& kernels, const Code& code) {
  const std::size_t element = code.ring.element_scratch();
  const std::size_t to_flip =
      counter_planes(code.d) * element + Workspace::size_of<Word>(kernels.sparse->count_scratch_words(code.ring));
  const std::size_t to_refresh =
      element + (keeps_dense_h ? multiply_scratch : multiply_by_sparse_scratch)(kernels, code.ring);
  return (keeps_dense_h ? 3 : 1) * element + std::max(to_flip, to_refresh);
}

Flipper::Flipper(Workspace work, const Code& code, ErrorVector estimate, ParityCheck h, ElementView syndrome)
    : work_{work},
      code_{code},
      estimate_{estimate},
      h_{h},
      syndrome_{syndrome},
      residual_{take_element(work_, code.ring)} {
  if constexpr (keeps_dense_h) {
    for (std::size_t block = 0; block < 2; ++block) {
      dense_h_[block] = take_element(work_, code.ring);
      densify(work_.kernels(), code.ring, dense_h_[block], h[block]);
    }
  }
  restart();
}

void Flipper::restart() {
  for (const Element f : estimate_) { std::ranges::fill(f, Word{0}); }
  std::ranges::copy(syndrome_, residual_.begin());
}

void Flipper::flip(Word threshold) {
  Workspace work = work_;
  const Ring ring = code_.ring;
  const SparseKernels& kernels = *work.kernels().sparse;
  const auto planes = work.take<Word>(counter_planes(code_.d) * ring.words());
  const auto scratch = work.take<Word>(kernels.count_scratch_words(ring));
  for (std::size_t block = 0; block < 2; ++block) {
    kernels.count(ring, planes, residual_, h_[block], scratch);
    kernels.toggle_at_least(ring, estimate_[block], planes, threshold);
  }
}

void Flipper::refresh() {
  Workspace work = work_;
  const Element term = take_element(work, code_.ring);
  std::ranges::copy(syndrome_, residual_.begin());
  for (std::size_t block = 0; block < 2; ++block) {
    if constexpr (keeps_dense_h) {
      multiply(work, code_.ring, term, estimate_[block], dense_h_[block]);
    } else {
      multiply_by_sparse(work, code_.ring, term, estimate_[block], h_[block]);
    }
    add(residual_, term);
  }
}

}  // namespace mdpc::internal
