// The output of a salvage: each piece in its place, and zeros for those that are lost.
#pragma once

#include "formats/message/damage.hpp"
#include "host/streams/stream.hpp"

namespace mdpc::internal {

/// Which segment, and where it starts, in bits from where segment 0 should.
struct SegmentPlace {
  static constexpr std::uint64_t full_bits = 8 * full_segment_bytes;

  std::uint64_t index = 0;
  std::uint64_t bit = 0;

  /// Where the writer put it.
  static SegmentPlace original(std::uint64_t index) { return {index, index * full_bits}; }
  bool is_original() const { return bit == index * full_bits; }
};

/// Reports each loss before it writes the zeros: a reader such as tar may take those for the end, and hang up.
class SalvagedData {
 public:
  SalvagedData(Sink& sink, Layout layout, const DamageReport& report) : sink_{sink}, layout_{layout}, report_{report} {}

  /// Indices only rise, and nothing follows the last segment.
  bool wants(std::uint64_t index) const { return !is_complete_ && index >= next_.index; }
  bool is_complete() const { return is_complete_; }
  bool is_empty() const { return next_.index == 0; }

  /// The piece of a segment that it `wants`, which must last until `flush`.
  void add(SegmentPlace place, ByteView piece);
  void flush();

  /// Once the data is complete: reports what follows it in so many bytes of segments, or in at least so many.
  void report_stray_bytes(std::uint64_t input_bytes, bool is_exact) const;

  /// If it is not: reports the rest as lost, and writes zeros for as much as so many bytes of segments would hold.
  void lose_the_rest(std::uint64_t input_bytes);

 private:
  void report_displacement(SegmentPlace place) const;
  void lose(Range range, std::uint64_t zeros);
  std::uint64_t bytes_unused(std::uint64_t input_bytes) const;

  Sink& sink_;
  Layout layout_;
  const DamageReport& report_;
  SegmentPlace next_;  ///< Just after the segment that was last added.
  bool is_complete_ = false;
  std::vector<ByteView> pieces_;
};

}  // namespace mdpc::internal
