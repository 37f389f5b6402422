#include "formats/message/segment_search.hpp"

#include <utility>

#include "formats/message/last_segment.hpp"

namespace mdpc::internal {
namespace {

/// A walk back from τ costs a segment's worth of AES, and crafted input could ask for one at every other block. So a
/// search has this many, and earns one more for each KiB of input.
constexpr std::uint64_t free_walks = 16384;
constexpr std::uint64_t bytes_per_walk = 1024;

/// An IV may end in blank bytes itself, but in more than these only with a chance of 2^-71.
constexpr std::size_t most_blank_iv_bytes = 8;

}  // namespace

SegmentSearch::SegmentSearch(const SealedStream& sealed, SearchStep step, std::optional<std::uint64_t> input_bytes,
                             SalvagedData& data, const DamageReport& report)
    : sealed_{sealed},
      step_{step},
      input_bytes_{input_bytes},
      data_{data},
      report_{report},
      locator_{sealed.key.locator(sealed.context)} {}

void SegmentSearch::extend_gap(std::uint64_t index, ByteView bytes) {
  if (!is_in_gap_) {
    is_in_gap_ = true;
    due_ = SegmentPlace::original(index);
    blank_from_ = gap_start_ = due_.bit / 8;
  }
  if (const std::size_t solid = without_blank_tail(bytes).size(); solid != 0) { blank_from_ = gap_end() + solid; }
  append(gap_, bytes);
  if (gap_.size() < lookahead_bytes + lookahead_bytes / 2) { return; }

  search_up_to(gap_end() - lookahead_bytes);
  const std::uint64_t done = due_.bit / 8 - gap_start_;
  gap_.erase(gap_.begin(), gap_.begin() + static_cast<std::ptrdiff_t>(done));
  gap_start_ += done;
}

void SegmentSearch::end_gap_before(std::uint64_t index) {
  if (!is_in_gap_) { return; }
  index_limit_ = index;
  search_up_to(gap_end());
  index_limit_ = max_segments;
  is_in_gap_ = false;
  gap_.clear();
}

void SegmentSearch::end_input() {
  search_up_to(gap_end());
  if (data_.is_complete()) { return; }
  if (step_ != SearchStep::none && !locator_) {
    report_.flaw({Reason::damaged,
                  "if bytes were lost or inserted, the segments after them can be found only with a key file, and not "
                  "through the agent or a board"});
  }
  // A long blank tail is more likely the rest of a disk than a part of the file.
  data_.lose_the_rest(gap_end() - blank_from_ >= full_segment_bytes ? blank_from_ : gap_end());
}

PublicBytes SegmentSearch::window(std::uint64_t bit, std::size_t count) const {
  return bytes_from_bit(gap_, bit - 8 * gap_start_, count);
}

/// Each round finds the segment that starts within a full segment's length of where one is due, or moves on by as much.
void SegmentSearch::search_up_to(std::uint64_t end) {
  while (!data_.is_complete() && due_.bit < 8 * end) {
    if (!take_where_due() && !take_displaced()) { due_ = {due_.index + 1, due_.bit + SegmentPlace::full_bits}; }
  }
}

bool SegmentSearch::take_where_due() {
  const PublicBytes bytes = window(due_.bit, full_segment_bytes);
  if (without_blank_tail(bytes).empty()) { return false; }
  if (!due_.is_original() && bytes.size() == full_segment_bytes && take(due_, bytes)) { return true; }
  if (index_limit_ != max_segments) { return false; }

  const auto take_first = [&](std::size_t count) { return take(due_, ByteView{bytes}.first(count)); };
  const std::optional<std::size_t> length = last_segment_bytes(locator_.get(), due_.index, bytes);
  if (length && take_first(*length)) { return true; }
  // Without a locator that was a guess. At the very end, the agent is asked for each length. A board would take hours.
  if (locator_ || !sealed_.key.is_concurrent() || bytes.size() == full_segment_bytes) { return false; }
  for (std::size_t count = bytes.size() / 16 * 16; is_segment_size(count); count -= 16) {
    if (take_first(count)) { return true; }
  }
  return false;
}

bool SegmentSearch::take_displaced() {
  if (step_ == SearchStep::none || !locator_) { return false; }
  for (std::uint64_t bit = due_.bit; bit < due_.bit + 8; bit += bits_in(step_)) {
    const PublicBytes bytes = window(bit, 2 * full_segment_bytes);
    if (without_blank_tail(bytes).empty()) { continue; }
    if (take_full_among(bit, bytes) || take_last_among(bit, bytes)) { return true; }
  }
  return false;
}

bool SegmentSearch::take_full_among(std::uint64_t bit, ByteView bytes) {
  for (const std::size_t start : locator_->padded_like_full_segments(bytes)) {
    if (walks_ >= free_walks + gap_end() / bytes_per_walk) { break; }
    ++walks_;
    if (take_ending(bit + 8 * start, bytes.subspan(start, full_segment_bytes))) { return true; }
  }
  return false;
}

/// Nothing marks the last segment, but it ends where the input does, or where blank padding starts.
bool SegmentSearch::take_last_among(std::uint64_t bit, ByteView bytes) {
  const std::size_t solid = without_blank_tail(bytes).size();
  if (index_limit_ != max_segments || solid + 16 > 2 * full_segment_bytes) { return false; }
  for (std::size_t end = solid; end <= std::min(solid + most_blank_iv_bytes, bytes.size()); ++end) {
    if (take_ending(bit, bytes.first(end))) { return true; }
  }
  return false;
}

/// The segment that some bytes, which start at `bit`, end with.
bool SegmentSearch::take_ending(std::uint64_t bit, ByteView bytes) {
  const std::optional<SegmentLocator::Located> found = locator_->segment_ending(bytes);
  return found && take({found->index, bit + 8 * (bytes.size() - found->bytes)}, bytes.last(found->bytes));
}

bool SegmentSearch::take(SegmentPlace place, ByteView segment) {
  if (!data_.wants(place.index) || place.index >= index_limit_ || !is_plausible(place)) { return false; }
  const std::optional<SecretBytes> piece = piece_in(sealed_.key, sealed_.context, place.index, segment);
  if (!piece) { return false; }
  data_.add(place, *piece);
  data_.flush();
  due_ = {place.index + 1, place.bit + 8 * segment.size()};
  return true;
}

/// Whoever made the file chose the indices, and one segment could otherwise ask for 256 TiB of zeros.
bool SegmentSearch::is_plausible(SegmentPlace place) {
  const std::uint64_t offset = place.bit / 8;
  if (Layout::piece_start(place.index) <= offset + input_bytes_.value_or(gap_end()) + most_missing_bytes) {
    return true;
  }
  if (!std::exchange(has_refused_a_jump_, true)) {
    const std::uint64_t start = sealed_.layout.start + offset;
    report_.flaw(Error{Reason::damaged,
                       fmt::format("the segment at byte {} belongs at byte {}, and is left out: so much cannot be "
                                   "missing, unless you put it back as zeros",
                                   start, sealed_.layout.segment_start(place.index))}
                     .at_byte(start));
  }
  return false;
}

}  // namespace mdpc::internal
