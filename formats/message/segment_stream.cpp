#include "formats/message/segment_stream.hpp"

#include <atomic>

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
      const std::string cause = fmt::format(
          "cut short or extended: it ends at byte {}, which gives the segment at byte {} an impossible length", end,
          start);
      throw Error{Reason::cut_short, cause}.at_byte(start);
    }
    open(batch, batch.last_segment(context_, batch.last_bytes));
  }

 private:
  void open(Batch& batch, const SegmentRun& run) const {
    std::array<Opened, Batch::max_segments> results{};
    key_.open(run, results);
    for (std::size_t i = 0; i < run.count(); ++i) {
      if (results.at(i).verdict != Verdict::intact) { refuse(run, i, results.at(i).verdict); }
      const ByteView piece = run.segment(i).first(results.at(i).piece_bytes);
      batch.output.push_back(Layout::part_in(range_, run.first_index + i, piece));
    }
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
