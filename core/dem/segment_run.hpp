// How segments lie in memory, and what each one's tag covers besides its own bytes.
#pragma once

#include "core/base/bytes.hpp"

namespace mdpc::internal {

/// What a symmetric key is used for. It is part of every tag, so a segment cannot be moved from one use to another.
enum class Context : std::uint8_t { raw_message = 0, stanza = 1, payload = 2, locked_key = 3 };

/// Consecutive segments T ‖ τ ‖ IV of one size, end to end in memory.
struct SegmentRun {
  static constexpr std::size_t tag_bytes = 16;
  static constexpr std::size_t iv_bytes = 16;

  Context context;
  std::uint64_t first_index;
  std::size_t segment_bytes;
  Bytes bytes;

  std::size_t count() const { return bytes.size() / segment_bytes; }
  std::size_t text_bytes() const { return segment_bytes - tag_bytes - iv_bytes; }
  Bytes segment(std::size_t i) const { return bytes.subspan(i * segment_bytes, segment_bytes); }
  Bytes text(std::size_t i) const { return segment(i).first(text_bytes()); }
  Bytes tag(std::size_t i) const { return segment(i).subspan(text_bytes(), tag_bytes); }
  Bytes iv(std::size_t i) const { return segment(i).last(iv_bytes); }

  /// So many segments from its segment i on, under their own indices.
  SegmentRun part(std::size_t i, std::size_t segments) const {
    return {context, first_index + i, segment_bytes, bytes.subspan(i * segment_bytes, segments * segment_bytes)};
  }

  /// u64(context) ‖ u64(index): the block that τ covers ahead of T.
  std::array<std::uint8_t, 16> tag_prefix(std::size_t i) const {
    auto prefix = big_endian<16>(first_index + i);
    prefix[7] = static_cast<std::uint8_t>(context);
    return prefix;
  }
};

}  // namespace mdpc::internal
