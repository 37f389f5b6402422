#include "formats/signature/span_stream.hpp"

#include "formats/message/batches.hpp"
#include "host/streams/memory_stream.hpp"

namespace mdpc::internal {
namespace {

static_assert(Spans::segments <= Batch::max_segments && Spans::trailer_bytes < full_piece_bytes);

std::uint64_t span_index(const Batch& batch) { return batch.first_index / Spans::segments; }

/// The batch holds a part. Afterwards it holds the span, as pieces.
void append_trailer(const Signer& signer, const Stamp& stamp, Batch& batch) {
  if (batch.is_last) {
    const std::size_t tail = batch.last_bytes + Spans::trailer_bytes;
    batch.whole_units += tail / full_piece_bytes;
    batch.last_bytes = tail % full_piece_bytes;
  }
  std::vector<Bytes> pieces;
  pieces.reserve(Spans::segments);
  for (std::size_t i = 0; i < batch.whole_units; ++i) { pieces.push_back(batch.slots(i, 1).first(full_piece_bytes)); }
  if (batch.is_last) { pieces.push_back(batch.slots(batch.whole_units, 1).first(batch.last_bytes)); }
  Span::sign(signer, stamp, span_index(batch), pieces);
}

class SpanReader {
 public:
  SpanReader(const Kernels& kernels, const SealedStream& sealed, const ExpectedSigners& signers, Sink& data,
             Range range)
      : kernels_{kernels}, sealed_{sealed}, judge_{signers}, data_{data}, range_{range} {}

  /// The source is at the start of span `first`.
  void read(std::uint64_t first, std::uint64_t end, unsigned threads) {
    const Units units{full_segment_bytes, first * Spans::segments, end * Spans::segments, Spans::segments};
    pump(
        sealed_.segments, units, std::min(threads, max_span_threads), [this](Batch& batch) { check(batch); },
        [this](const Batch& batch) { return release(batch); });
  }

  bool has_ended() const { return has_ended_; }

 private:
  bool is_needed(const Batch& batch) const {
    if (batch.first_index == 0) { return true; }
    if (batch.first_index < sealed_.layout.end_segment(range_)) {
      return batch.is_last || batch.first_index >= sealed_.layout.first_segment(range_);
    }
    // The range ends just where this part starts, and so reaches the end if the part is empty.
    return batch.is_last && batch.whole_units == 0 && batch.last_bytes <= sealed_bytes(Spans::trailer_bytes);
  }

  /// On any thread. Only a span that its own stamp's key has signed becomes the batch's output.
  void check(Batch& batch) const {
    if (!is_needed(batch)) { return; }
    const std::uint64_t part_start = sealed_.layout.data_bytes_before(batch.first_index);
    std::vector<ByteView> pieces;
    open_batch(sealed_, {std::min(range_.begin, part_start), range_.end}, batch, pieces);
    if (Span::bytes_in(pieces) < Spans::trailer_bytes) { refuse(batch, Forgery::no_trailer); }
    if (!Span{span_index(batch), pieces}.is_signed(kernels_)) { refuse(batch, Forgery::wrong_signature); }
    batch.output = std::move(pieces);
  }

  /// In order, so span 0 gives the stamp.
  bool release(const Batch& batch) {
    has_ended_ = has_ended_ || batch.is_last;
    if (batch.output.empty()) { return true; }
    const Span span{span_index(batch), batch.output};
    switch (judge_.rule_on(span.stamp())) {
      case StampJudge::Ruling::by_other_signer: throw judge_.refusal();
      case StampJudge::Ruling::of_other_file: refuse(batch, Forgery::other_stamp);
      case StampJudge::Ruling::of_this_file: data_.write_gathered(span.data_in(range_));
    }
    return true;
  }

  [[noreturn]] void refuse(const Batch& batch, Forgery forgery) const {
    throw forged_span(sealed_.layout, span_index(batch), forgery);
  }

  const Kernels& kernels_;
  const SealedStream& sealed_;
  StampJudge judge_;
  Sink& data_;
  Range range_;
  bool has_ended_ = false;
};

}  // namespace

void seal_spans(MessageKey& key, const Signer& signer, Source& data, Sink& segments, unsigned threads) {
  const Stamp stamp = Stamp::fresh(signer);
  const Units units{.bytes = full_piece_bytes, .group = Spans::segments, .reserved_bytes = Spans::trailer_bytes};
  pump(data, segments, units, std::min(threads, max_span_threads), [&](Batch& batch) {
    append_trailer(signer, stamp, batch);
    seal_batch(key, Context::payload, batch);
  });
}

void open_spans(const Kernels& kernels, const SealedStream& sealed, const ExpectedSigners& signers, Sink& data,
                unsigned threads, Range range) {
  range.end = std::max(range.end, range.begin);
  SpanReader reader{kernels, sealed, signers, data, range};
  const std::optional<std::uint64_t> left = sealed.segments.bytes_left();
  std::uint64_t first = 0;
  if (left) { first = std::min(sealed.layout.first_segment(range), Layout::last_segment(*left)) / Spans::segments; }
  if (first != 0) {
    reader.read(0, 1, threads);
    sealed.segments.jump((first - 1) * Spans::segments * full_segment_bytes);
  }
  reader.read(first, range.end / Spans::part_bytes + 1, threads);
  if (NullSink nowhere; !left && !reader.has_ended()) { copy_rest(nowhere, sealed.segments); }
}

}  // namespace mdpc::internal
