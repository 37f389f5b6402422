// Looks for segments among the bytes that did not open where they lay. docs/recovery.md has its limits.
#pragma once

#include "formats/message/salvaged_data.hpp"
#include "formats/message/segment_stream.hpp"

namespace mdpc::internal {

/// Works through one *gap* at a time: a run of such bytes, up to a segment that is intact in its original place, or up
/// to the end of the input. It hands what it finds to `data`, and takes constant memory.
class SegmentSearch {
 public:
  /// How much of a gap is read ahead of the search. An intact segment within that reach keeps the search from jumping
  /// to a stray copy of a later one, which would cost all those between.
  static constexpr std::size_t lookahead_bytes = std::size_t{4} << 20;

  /// How much may be missing from the input, beyond its own length. That bounds the zeros.
  static constexpr std::uint64_t most_missing_bytes = std::uint64_t{64} << 20;

  /// `input_bytes` is the length of all the segments, if that is known.
  SegmentSearch(const SealedStream& sealed, SearchStep step, std::optional<std::uint64_t> input_bytes,
                SalvagedData& data, const DamageReport& report);

  /// The bytes that lie in the place of segment `index`, and are not that segment.
  void extend_gap(std::uint64_t index, ByteView bytes);

  /// Segment `index` is intact in its place, so the gap before it, if any, holds only earlier ones.
  void end_gap_before(std::uint64_t index);

  /// The input has ended in a gap.
  void end_input();

 private:
  std::uint64_t gap_end() const { return gap_start_ + gap_.size(); }
  PublicBytes window(std::uint64_t bit, std::size_t count) const;

  void search_up_to(std::uint64_t end);
  bool take_where_due();
  bool take_displaced();
  bool take_full_among(std::uint64_t bit, ByteView bytes);
  bool take_last_among(std::uint64_t bit, ByteView bytes);
  bool take_ending(std::uint64_t bit, ByteView bytes);
  bool take(SegmentPlace place, ByteView segment);
  bool is_plausible(SegmentPlace place);

  const SealedStream& sealed_;
  SearchStep step_;
  std::optional<std::uint64_t> input_bytes_;
  SalvagedData& data_;
  const DamageReport& report_;
  std::unique_ptr<SegmentLocator> locator_;

  bool is_in_gap_ = false;
  PublicBytes gap_;                           ///< The part that is still needed,
  std::uint64_t gap_start_ = 0;               ///< and the byte of the segments at which that starts.
  std::uint64_t blank_from_ = 0;              ///< All from this byte to the end of the gap is blank.
  SegmentPlace due_;                          ///< The next segment, if nothing has moved since the last that was found.
  std::uint64_t index_limit_ = max_segments;  ///< Lower once an intact segment is known to end the gap.
  std::uint64_t walks_ = 0;
  bool has_refused_a_jump_ = false;
};

}  // namespace mdpc::internal
