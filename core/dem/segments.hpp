// The data encapsulation: pieces of data become segments T ‖ τ ‖ IV, by AES-CBC and then AES-CMAC.
// docs/formats.md, "Segments", defines the bytes, and segment_run.hpp has what τ covers. All work is in place.
#pragma once

#include "core/dem/segment_run.hpp"
#include "core/kernels/kernels.hpp"

namespace mdpc::internal {

/// The size of the segment that holds a piece: PKCS #7 always pads, by 1 to 16 bytes.
constexpr std::size_t sealed_bytes(std::size_t piece_bytes) {
  return round_up(piece_bytes + 1, 16) + SegmentRun::tag_bytes + SegmentRun::iv_bytes;
}

inline constexpr std::size_t full_piece_bytes = 16384;
inline constexpr std::size_t full_segment_bytes = sealed_bytes(full_piece_bytes);
inline constexpr std::size_t min_segment_bytes = sealed_bytes(0);

/// The most segments under one key: 256 TiB, where two CBC blocks collide with a chance of about 2^-41.
inline constexpr std::uint64_t max_segments = std::uint64_t{1} << 34;

/// The longest k = k1 ‖ k2. The only other length is half of this.
inline constexpr std::size_t max_key_bytes = 64;

constexpr bool is_segment_size(std::size_t bytes) {
  return bytes >= min_segment_bytes && bytes <= full_segment_bytes && bytes % 16 == 0;
}

/// Seals pieces of `piece_bytes` each. On entry each segment of the run has its piece at the start, and 16 fresh random
/// bytes as its IV; run.segment_bytes is sealed_bytes(piece_bytes).
void seal_segments(const Kernels& kernels, ByteView key, const SegmentRun& run, std::size_t piece_bytes);

enum class Verdict : std::uint8_t { intact, wrong_tag, wrong_padding };

struct Opened {
  Verdict verdict;
  std::size_t piece_bytes;
};

/// Opens the segments of a run, whose size `is_segment_size`, with one result for each. An intact segment is left with
/// its piece at the start. Any other is zeroed.
void open_segments(const Kernels& kernels, ByteView key, const SegmentRun& run, std::span<Opened> results);

/// The same, but a segment that is not intact is left as it came, so that its bytes can be searched.
void open_or_keep_segments(const Kernels& kernels, ByteView key, const SegmentRun& run, std::span<Opened> results);

}  // namespace mdpc::internal
