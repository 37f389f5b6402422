// Where byte n of the data lies in a ciphertext. All arithmetic between the two is here.
#pragma once

#include <algorithm>
#include <optional>

#include "core/dem/segments.hpp"
#include "host/error.hpp"

namespace mdpc::internal {

/// Bytes `begin` to `end - 1` of the data.
struct Range {
  static constexpr std::uint64_t to_the_end = UINT64_MAX;

  std::uint64_t begin = 0;
  std::uint64_t end = to_the_end;

  /// What lies in the range, of some bytes that start at byte `first`.
  ByteView share_of(ByteView bytes, std::uint64_t first) const {
    const auto within = [&](std::uint64_t position) {
      return static_cast<std::size_t>(std::clamp<std::uint64_t>(position, first, first + bytes.size()) - first);
    };
    return bytes.first(within(end)).subspan(within(begin));
  }
};

/// What the segments of a signed file hold is a series of spans. Each is a part of the data, and then a trailer with
/// the signatures on it. A span that is not full is the last, and is always there.
struct Spans {
  static constexpr std::size_t segments = 64;
  static constexpr std::size_t full_bytes = segments * full_piece_bytes;
  static constexpr std::size_t trailer_bytes = 5397;
  static constexpr std::size_t part_bytes = full_bytes - trailer_bytes;

  /// The length of the spans for so much data, and the reverse.
  static std::uint64_t bytes_for(std::uint64_t data_bytes) {
    return data_bytes + (data_bytes / part_bytes + 1) * trailer_bytes;
  }
  static std::uint64_t data_bytes_in(std::uint64_t bytes) {
    return bytes / full_bytes * part_bytes + std::max<std::uint64_t>(bytes % full_bytes, trailer_bytes) - trailer_bytes;
  }
};

struct Layout {
  /// The padding, which is encrypted, hides the last 0 to 15 bytes of the data's length.
  struct Size {
    std::uint64_t segments;
    std::uint64_t least_data_bytes;
    std::uint64_t most_data_bytes;
  };

  /// Where segment 0 starts in the binary ciphertext: after a file's header and nonce, or after a raw message's s'.
  std::uint64_t start = 0;
  /// Whether the pieces make up spans, and not the data itself.
  bool is_signed = false;

  /// The byte of the ciphertext at which a segment starts, and the byte of the pieces at which its own does.
  std::uint64_t segment_start(std::uint64_t index) const { return start + index * full_segment_bytes; }
  static std::uint64_t piece_start(std::uint64_t index) { return index * full_piece_bytes; }

  /// The data that all the pieces hold, if they have so many bytes.
  std::uint64_t data_bytes_in(std::uint64_t piece_bytes) const {
    return is_signed ? Spans::data_bytes_in(piece_bytes) : piece_bytes;
  }

  /// The data that can be checked with the segments before this one.
  std::uint64_t data_bytes_before(std::uint64_t index) const {
    return is_signed ? index / Spans::segments * Spans::part_bytes : piece_start(index);
  }

  /// The first segment that a range needs, and the one after its last. An empty range needs what its place does.
  std::uint64_t first_segment(Range range) const {
    return is_signed ? range.begin / Spans::part_bytes * Spans::segments : range.begin / full_piece_bytes;
  }
  std::uint64_t end_segment(Range range) const {
    return first_segment({range.end > range.begin ? range.end - 1 : range.begin}) + (is_signed ? Spans::segments : 1);
  }

  /// The last segment of so many bytes of segments: the one after all the full ones, even if nothing is left for it.
  static std::uint64_t last_segment(std::uint64_t segment_bytes) { return segment_bytes / full_segment_bytes; }

  /// The least that a last segment of this length holds, once any bytes past a whole block are left out.
  static std::size_t least_piece_bytes(std::size_t segment_bytes) {
    return std::max(segment_bytes / 16 * 16, min_segment_bytes) - min_segment_bytes;
  }

  /// What a ciphertext of this length holds. Nothing if none has that length.
  std::optional<Size> size_of(std::uint64_t ciphertext_bytes) const {
    if (ciphertext_bytes < start) { return std::nullopt; }
    const std::uint64_t last = last_segment(ciphertext_bytes - start);
    const auto last_bytes = static_cast<std::size_t>(ciphertext_bytes - segment_start(last));
    if (!is_segment_size(last_bytes)) { return std::nullopt; }
    const std::uint64_t least = piece_start(last) + least_piece_bytes(last_bytes);
    if (is_signed && (least + 15) % Spans::full_bytes < Spans::trailer_bytes) { return std::nullopt; }
    return Size{last + 1, data_bytes_in(least), data_bytes_in(least + 15)};
  }

  /// Throws for a segment that no stream may have.
  static void check_limit(std::uint64_t index) {
    if (index >= max_segments) { throw Error{Reason::past_limit, "the data is past the limit of 256 TiB"}; }
  }
};

}  // namespace mdpc::internal
