// The kernel seam: the few inner loops that a processor's own instructions speed up.
// The portable kernels are the definition, and every other set must match them bit for bit.
// Unless an entry says otherwise, it is constant time in the contents of its operands, and no two operands overlap.
#pragma once

#include <string_view>

#include "core/dem/segment_run.hpp"
#include "core/kernels/polynomial.hpp"
#include "core/ring/permutation.hpp"
#include "core/ring/ring.hpp"

namespace mdpc::internal {

struct ProductKernels {
  std::size_t (*scratch_words)(Ring ring);
  /// product <- a * b. Any of the three may be the same element.
  void (*multiply)(Ring ring, Element product, ElementView a, ElementView b, std::span<Word> scratch);
};

/// The two ways to square repeatedly, for odd r from 65 to 2^16. `out` may be `a`.
struct SquaringKernels {
  std::size_t most_squares;  ///< So many calls of `square` cost less than one of `permute`.
  Shape tile;                ///< The part of a matrix that `permute` transposes at once.
  std::size_t (*scratch_words)(Ring ring);
  /// out <- a * a.
  void (*square)(Ring ring, Element out, ElementView a, std::span<Word> scratch);
  /// out <- a, with each coefficient moved where the public permutation takes it.
  void (*permute)(Ring ring, const Permutation& permutation, Element out, ElementView a, std::span<Word> scratch);
};

/// The planes of counters that go up to d. Kernels take d from 4 to 255.
constexpr std::size_t counter_planes(std::size_t d) { return static_cast<std::size_t>(std::bit_width(d)); }

struct SparseKernels {
  /// What `sample` of core/ring/sample.hpp does.
  void (*sample)(Support positions, std::size_t n);

  /// words <- ones at the bits p - first, for each position p that puts one there, and zeros elsewhere. The words are
  /// one or more whole vectors. As in any support, the positions are distinct: GFNI would cancel two that are not.
  void (*scatter)(std::span<Word> words, SupportView positions, std::uint32_t first);

  std::size_t (*count_scratch_words)(Ring ring);
  /// Counter j <- the number of positions p, all below r, with coefficient (j + p) mod r of u set. The counters are
  /// bit-sliced: `planes` is counter_planes(d) runs of Ring::words() words, and bit j of run k is bit k of counter j.
  /// Counters from r upwards are unspecified. r is at most 2^16.
  void (*count)(Ring ring, std::span<Word> planes, ElementView u, SupportView positions, std::span<Word> scratch);

  /// Toggles the bits of f whose counters reach the threshold. The first plane is used up.
  void (*toggle_at_least)(Ring ring, Element f, std::span<Word> planes, Word threshold);

  /// product <- a times the sum of x^p, for positions as in `count`. A set leaves both null if it is quicker to
  /// scatter the positions and take a dense product.
  std::size_t (*multiply_scratch_words)(Ring ring) = nullptr;
  void (*multiply)(Ring ring, Element product, ElementView a, SupportView positions, std::span<Word> scratch) = nullptr;
};

/// A message in two parts, or in up to three.
using Halves = std::array<ByteView, 2>;
using Thirds = std::array<ByteView, 3>;

struct HashKernels {
  /// What `platform::hash` does for these two functions. A short run is quicker if the host need not look them up.
  void (*sha3_384)(Bytes digest, const Thirds& message);
  void (*shake256)(Bytes digest, const Thirds& message);

  /// masked <- masked XOR SHA3-384(first), and then digest <- SHA3-384(second ‖ masked). Each takes as many of the
  /// hash's first bytes as it has room for, which is at most 48. `second` is no longer than `first`, so the two can be
  /// absorbed side by side.
  void (*chain)(Bytes masked, Halves first, Bytes digest, Halves second);
};

/// k1 and k2 both have 16 bytes, or both 32.
struct CipherKernels {
  /// Each text <- its AES-CBC encryption under k1, and each tag <- AES-CMAC(k2, prefix ‖ text ‖ IV).
  void (*seal)(ByteView k1, ByteView k2, const SegmentRun& run);
  /// Each tag <- tag XOR AES-CMAC(k2, prefix ‖ text ‖ IV), so zero if it was right, and each text <- its decryption.
  void (*open)(ByteView k1, ByteView k2, const SegmentRun& run);
};

/// Whole lines of armor. Only whether a line is regular, and never its digits, may steer these.
struct Base64Kernels {
  static constexpr std::size_t line_bytes = 48;
  static constexpr std::size_t line_digits = 64;

  /// Each 48 bytes of data become 64 digits and a line feed.
  void (*encode_lines)(Bytes text, ByteView data);
  /// Decodes the lines at the start of `text` that are 64 digits and then `ending`, which is LF or CR LF, and returns
  /// their number. `data` has room for all that could be there; what follows the decoded lines in it is unspecified.
  std::size_t (*decode_lines)(Bytes data, ByteView text, std::string_view ending);
};

struct FieldKernels {
  /// The sum of the carry-less products a_i b_i, for operands of at most `bits` bits.
  FieldProduct (*dot)(std::span<const FieldElement> a, std::span<const FieldElement> b, std::size_t bits);
};

struct Kernels {
  std::string_view name;
  const ProductKernels* product = nullptr;
  const SquaringKernels* squaring = nullptr;
  const SparseKernels* sparse = nullptr;
  const HashKernels* hash = nullptr;
  const CipherKernels* cipher = nullptr;
  const Base64Kernels* base64 = nullptr;
  const FieldKernels* field = nullptr;
};

/// The sets that this processor can run, fastest first. The last is always the portable one.
std::span<const Kernels> available_kernels();

}  // namespace mdpc::internal
