#include "formats/message/segment_stream.hpp"

#include <atomic>

#include "formats/message/last_segment.hpp"
#include "host/error.hpp"
#include "host/streams/memory_stream.hpp"
#include "host/streams/pump.hpp"

namespace mdpc::internal {
namespace {

void seal_batch(MessageKey& key, Context context, Batch& batch) {
  Layout::check_limit(batch.last_index());
  std::size_t length = batch.whole_units * full_segment_bytes;
  if (batch.whole_units != 0) { key.seal(batch.whole_segments(context), full_piece_bytes); }
  if (batch.is_last) {
    key.seal(batch.last_segment(context, sealed_bytes(batch.last_bytes)), batch.last_bytes);
    length += sealed_bytes(batch.last_bytes);
  }
  batch.output.emplace_back(batch.memory.data(), length);
}

class BatchOpener {
 public:
  BatchOpener(const SealedStream& sealed, Range range)
      : key_{sealed.key}, context_{sealed.context}, layout_{sealed.layout}, range_{range} {}

  void operator()(Batch& batch) const {
    Layout::check_limit(batch.last_index());
    SegmentRun run = batch.whole_segments(context_);
    while (run.count() != 0 && run.first_index < Layout::first_segment(range_)) { run = run.part(1, run.count() - 1); }
    if (run.count() != 0) { open(batch, run); }
    if (!batch.is_last) { return; }

    const std::uint64_t start = layout_.segment_start(batch.last_index());
    const std::uint64_t end = start + batch.last_bytes;
    if (batch.last_bytes == 0) {
      throw Error{Reason::cut_short,
                  fmt::format("cut short: it ends at byte {}, where another segment should start", end)}
          .at_byte(start);
    }
    if (!is_segment_size(batch.last_bytes)) {
      if (open_if_last(batch, batch.last_index(), batch.last_segment(context_, batch.last_bytes).bytes)) { return; }
      const std::string cause = fmt::format(
          "cut short or extended: it ends at byte {}, which gives the segment at byte {} an impossible length", end,
          start);
      throw Error{Reason::cut_short, cause}.at_byte(start);
    }
    open(batch, batch.last_segment(context_, batch.last_bytes));
  }

 private:
  void open(Batch& batch, const SegmentRun& run) const {
    key_.open_or_keep(run, batch.opened);
    for (std::size_t i = 0; i < run.count(); ++i) {
      const auto [verdict, piece_bytes] = batch.opened.at(i);
      if (verdict == Verdict::intact) {
        batch.output.push_back(Layout::part_in(range_, run.first_index + i, run.segment(i).first(piece_bytes)));
      } else if (!open_if_last(batch, run.first_index + i, run.segment(i))) {
        refuse(run, i, verdict);
      }
    }
  }

  /// For bytes that are no segment, but may be the last one and stray bytes. Those are an error unless the range ends
  /// before them, and the batch with it.
  bool open_if_last(Batch& batch, std::uint64_t index, Bytes bytes) const {
    const std::optional<LastSegment> last = open_before_stray_bytes(key_, context_, index, bytes);
    if (!last) {
      refuse_start_in_padding(index, bytes);
      return false;
    }
    const std::uint64_t data_bytes = Layout::piece_start(index) + last->piece.size();
    if (range_.end > data_bytes) {
      const std::uint64_t end = layout_.segment_start(index) + last->bytes;
      const std::string cause =
          fmt::format("stray bytes follow its end, from byte {} on; it holds {} bytes of data", end, data_bytes);
      throw Error{Reason::stray_bytes, cause}.at_byte(end);
    }
    std::ranges::copy(last->piece, bytes.begin());
    batch.output.push_back(Layout::part_in(range_, index, bytes.first(last->piece.size())));
    return true;
  }

  /// Only the last segment tells where the data ends, and a range may have jumped over that.
  void refuse_start_in_padding(std::uint64_t index, ByteView bytes) const {
    if (index == 0 || index > Layout::first_segment(range_) || !without_blank_tail(bytes).empty()) { return; }
    const std::uint64_t start = layout_.segment_start(index);
    const std::string cause =
        fmt::format("it is blank at byte {}: the range starts in padding past its end, or it is damaged there", start);
    throw Error{Reason::damaged, cause}.at_byte(start);
  }

  [[noreturn]] void refuse(const SegmentRun& run, std::size_t i, Verdict verdict) const {
    const std::uint64_t index = run.first_index + i;
    const char* cause = run.segment_bytes == full_segment_bytes ? "was changed or moved" : "was changed, moved or cut";
    if (verdict == Verdict::wrong_padding) { cause = "was written with wrong padding"; }
    const std::uint64_t start = layout_.segment_start(index);
    const std::string message =
        fmt::format("damaged: the segment at bytes {} to {} {}; the {} bytes of data before it are intact", start,
                    start + run.segment_bytes - 1, cause, Layout::piece_start(index));
    throw Error{Reason::damaged_segment, message}.at_byte(start);
  }

  MessageKey& key_;
  Context context_;
  Layout layout_;
  Range range_;
};

}  // namespace

void seal_stream(MessageKey& key, Context context, Source& data, Sink& segments, unsigned threads) {
  pump(data, segments, {full_piece_bytes}, key.usable_threads(threads),
       [&](Batch& batch) { seal_batch(key, context, batch); });
}

void open_stream(const SealedStream& sealed, Sink& data, unsigned threads, Range range) {
  range.end = std::max(range.end, range.begin);
  Units units{full_segment_bytes, 0, Layout::end_segment(range)};
  const std::optional<std::uint64_t> left = sealed.segments.bytes_left();
  if (left) {
    units.first = std::min(Layout::first_segment(range), Layout::last_segment(*left));
    sealed.segments.jump(sealed.layout.segment_start(units.first) - sealed.layout.start);
  }
  std::atomic<bool> ended{false};
  const BatchOpener opener{sealed, range};
  pump(sealed.segments, data, units, sealed.key.usable_threads(threads), [&](Batch& batch) {
    if (batch.is_last) { ended = true; }
    opener(batch);
  });
  if (NullSink nowhere; !left && !ended) { copy_rest(nowhere, sealed.segments); }
}

void reseal_stream(const SealedStream& sealed, MessageKey& new_key, Sink& segments, unsigned threads) {
  const BatchOpener opener{sealed, {}};
  pump(sealed.segments, segments, {full_segment_bytes}, sealed.key.usable_threads(threads), [&](Batch& batch) {
    // The opener's output is plaintext, which must not be written, not even if it throws.
    try {
      opener(batch);
    } catch (...) {
      batch.output.clear();
      throw;
    }
    if (batch.is_last) { batch.last_bytes = batch.output.back().size(); }
    batch.output.clear();
    seal_batch(new_key, sealed.context, batch);
  });
}

}  // namespace mdpc::internal
