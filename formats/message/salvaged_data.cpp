#include "formats/message/salvaged_data.hpp"

#include "host/streams/memory_stream.hpp"

namespace mdpc::internal {
namespace {

/// "1 byte is", "2 bytes are".
std::string with_count(std::uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace

void SalvagedData::add(SegmentPlace place, ByteView piece) {
  report_displacement(place);
  if (place.index != next_.index) {
    const Range range{Layout::piece_start(next_.index), Layout::piece_start(place.index)};
    lose(range, range.end - range.begin);
  }
  pieces_.push_back(piece);
  next_ = {place.index + 1, place.bit + 8 * sealed_bytes(piece.size())};
  is_complete_ = piece.size() < full_piece_bytes;
}

void SalvagedData::flush() {
  if (!pieces_.empty()) { sink_.write_gathered(pieces_); }
  pieces_.clear();
}

void SalvagedData::report_displacement(SegmentPlace place) const {
  const std::uint64_t due = next_.bit + (place.index - next_.index) * SegmentPlace::full_bits;
  if (place.bit == due) { return; }
  const std::uint64_t bits = std::max(place.bit, due) - std::min(place.bit, due);
  std::string cause = place.bit < due ? with_count(bits / 8, "byte is missing", "bytes are missing")
                                      : with_count(bits / 8, "byte was inserted", "bytes were inserted");
  if (bits % 8 != 0) { cause = "characters of the armor were lost or added"; }
  const std::uint64_t start = layout_.start + place.bit / 8;
  report_.flaw(
      Error{Reason::damaged, fmt::format("{} before byte {}, where the segments go on", cause, start)}.at_byte(start));
}

void SalvagedData::lose(Range range, std::uint64_t zeros) {
  flush();
  report_.lost(range);
  write_zeros(sink_, zeros);
}

std::uint64_t SalvagedData::bytes_unused(std::uint64_t input_bytes) const {
  return (std::max(8 * input_bytes, next_.bit) - next_.bit) / 8;
}

void SalvagedData::report_stray_bytes(std::uint64_t input_bytes, bool is_exact) const {
  if (const std::uint64_t count = bytes_unused(input_bytes); count != 0) {
    report_.flaw({Reason::damaged, fmt::format("{}{} its end", is_exact ? "" : "at least ",
                                               with_count(count, "stray byte follows", "stray bytes follow"))});
  }
}

void SalvagedData::lose_the_rest(std::uint64_t input_bytes) {
  const std::uint64_t unused = bytes_unused(input_bytes);
  lose({Layout::piece_start(next_.index), Range::to_the_end},
       Layout::piece_start(Layout::last_segment(unused)) +
           Layout::least_piece_bytes(static_cast<std::size_t>(unused % full_segment_bytes)));
}

}  // namespace mdpc::internal
