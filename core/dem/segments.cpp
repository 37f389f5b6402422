#include "core/dem/segments.hpp"

#include "core/base/secret.hpp"

namespace mdpc::internal {
namespace {

constexpr std::size_t block_bytes = 16;

ByteView cipher_key(ByteView key) { return key.first(key.size() / 2); }
ByteView tag_key(ByteView key) { return key.last(key.size() / 2); }

/// The length of the PKCS #7 padding that ends a block, or 0 if it is wrong. The bytes before it are plaintext.
Word padding_length(ByteView block) {
  const Word length = block.back();
  Mask right = Mask::if_less(length, block_bytes + 1);
  for (std::size_t i = 0; i < block_bytes; ++i) {
    right = right & (~Mask::if_less(i, length) | Mask::if_equal(block[block_bytes - 1 - i], length));
  }
  return right.select(length, Word{0});
}

/// Judges segment i after the kernel has decrypted it and left the difference of the two tags in place of τ.
Opened judge(const SegmentRun& run, std::size_t i) {
  static constexpr std::array<std::uint8_t, SegmentRun::tag_bytes> no_difference{};
  if (!Mask::if_same<ByteView>(run.tag(i), no_difference).declassify("whether a segment is accepted is public")) {
    return {Verdict::wrong_tag, 0};
  }
  const std::size_t padding = declassify(padding_length(run.text(i).last(block_bytes)),
                                         "the segment is authentic, and the length of its piece is public");
  const std::size_t piece_bytes = run.text_bytes() - padding;
  if (padding == 0 || piece_bytes > full_piece_bytes) { return {Verdict::wrong_padding, 0}; }
  return {Verdict::intact, piece_bytes};
}

/// Undoes the kernel's opening of one segment, which spares the intact ones a copy. Sealing brings T back, and gives
/// the right tag, from which the difference leads to the τ that came.
void restore(const Kernels& kernels, ByteView key, const SegmentRun& one) {
  Secret<SegmentRun::tag_bytes> difference;
  std::ranges::copy(one.tag(0), difference.expose().begin());
  kernels.cipher->seal(cipher_key(key), tag_key(key), one);
  for (std::size_t i = 0; i < SegmentRun::tag_bytes; ++i) { one.tag(0)[i] ^= difference.expose()[i]; }
  declassify_bytes(one.bytes, "these are the bytes that came in");
}

}  // namespace

void seal_segments(const Kernels& kernels, ByteView key, const SegmentRun& run, std::size_t piece_bytes) {
  for (std::size_t i = 0; i < run.count(); ++i) {
    const Bytes padding = run.text(i).subspan(piece_bytes);
    std::ranges::fill(padding, static_cast<std::uint8_t>(padding.size()));
  }
  kernels.cipher->seal(cipher_key(key), tag_key(key), run);
  declassify_bytes(run.bytes, "sealed segments are ciphertext");
}

void open_segments(const Kernels& kernels, ByteView key, const SegmentRun& run, std::span<Opened> results) {
  kernels.cipher->open(cipher_key(key), tag_key(key), run);
  for (std::size_t i = 0; i < run.count(); ++i) {
    results[i] = judge(run, i);
    // Neither unauthenticated plaintext nor the right tag for a forgery may outlive this call.
    if (results[i].verdict != Verdict::intact) { wipe(run.segment(i)); }
  }
}

void open_or_keep_segments(const Kernels& kernels, ByteView key, const SegmentRun& run, std::span<Opened> results) {
  kernels.cipher->open(cipher_key(key), tag_key(key), run);
  for (std::size_t i = 0; i < run.count(); ++i) {
    results[i] = judge(run, i);
    if (results[i].verdict != Verdict::intact) { restore(kernels, key, run.part(i, 1)); }
  }
}

}  // namespace mdpc::internal
