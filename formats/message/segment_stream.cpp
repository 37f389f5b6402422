#include "formats/message/segment_stream.hpp"

#include "formats/message/batches.hpp"
#include "host/streams/memory_stream.hpp"

namespace mdpc::internal {

void seal_stream(MessageKey& key, Context context, Source& data, Sink& segments, unsigned threads) {
  pump(data, segments, {full_piece_bytes}, key.usable_threads(threads),
       [&](Batch& batch) { seal_batch(key, context, batch); });
}

void open_stream(const SealedStream& sealed, Sink& data, unsigned threads, Range range) {
  if (sealed.layout.is_signed) { throw std::logic_error{"spans would be released unchecked"}; }
  range.end = std::max(range.end, range.begin);
  const std::uint64_t first = sealed.layout.first_segment(range);
  Units units{full_segment_bytes, 0, sealed.layout.end_segment(range)};
  const std::optional<std::uint64_t> left = sealed.segments.bytes_left();
  if (left) {
    units.first = std::min(first, Layout::last_segment(*left));
    sealed.segments.jump(sealed.layout.segment_start(units.first) - sealed.layout.start);
  }
  bool has_ended = false;
  std::vector<ByteView> shares;
  const auto release = [&](const Batch& batch) {
    has_ended = has_ended || batch.is_last;
    shares.clear();
    std::uint64_t index = std::clamp(first, batch.first_index, batch.last_index());
    for (const ByteView piece : batch.output) { shares.push_back(range.share_of(piece, Layout::piece_start(index++))); }
    data.write_gathered(shares);
    return true;
  };
  pump(
      sealed.segments, units, sealed.key.usable_threads(threads),
      [&](Batch& batch) { open_batch(sealed, range, batch, batch.output); }, release);
  if (NullSink nowhere; !left && !has_ended) { copy_rest(nowhere, sealed.segments); }
}

void reseal_stream(const SealedStream& sealed, MessageKey& new_key, Sink& segments, unsigned threads) {
  pump(sealed.segments, segments, {full_segment_bytes}, sealed.key.usable_threads(threads), [&](Batch& batch) {
    std::vector<ByteView> pieces;
    open_batch(sealed, {}, batch, pieces);
    if (batch.is_last) { batch.last_bytes = pieces.back().size(); }
    seal_batch(new_key, sealed.context, batch);
  });
}

}  // namespace mdpc::internal
