#include "formats/message/salvage.hpp"

#include "formats/message/segment_search.hpp"
#include "host/streams/pump.hpp"

namespace mdpc::internal {
namespace {

/// Opens each segment where it should lie, on any thread. The output has an entry for each, and for the last even if
/// that has no bytes: its piece if it is intact, and otherwise the bytes as they came.
void open_in_place(const SealedStream& sealed, Batch& batch) {
  Layout::check_limit(batch.last_index());
  const auto leave = [&](ByteView bytes) {
    const Opened& opened = batch.opened.at(batch.output.size());
    batch.output.push_back(opened.verdict == Verdict::intact ? bytes.first(opened.piece_bytes) : bytes);
  };
  const SegmentRun run = batch.whole_segments(sealed.context);
  if (run.count() != 0) { sealed.key.open_or_keep(run, batch.opened); }
  for (std::size_t i = 0; i < run.count(); ++i) { leave(run.segment(i)); }
  if (!batch.is_last) { return; }

  const SegmentRun last = batch.last_segment(sealed.context, batch.last_bytes);
  Opened& opened = batch.opened.at(batch.whole_units);
  opened = {Verdict::wrong_tag, 0};
  if (is_segment_size(batch.last_bytes)) { sealed.key.open_or_keep(last, {&opened, 1}); }
  leave(last.bytes);
}

/// Takes those batches in order. Pieces go to the data, and all else to a search, which an intact stream never starts.
class Salvager {
 public:
  Salvager(const SealedStream& sealed, Sink& sink, SearchStep step, const DamageReport& report)
      : sealed_{sealed},
        step_{step},
        report_{report},
        input_bytes_{sealed.segments.bytes_left()},
        data_{sink, sealed.layout, report} {}

  /// False once the rest of the input is of no use.
  bool take(const Batch& batch) {
    for (std::size_t i = 0; i < batch.output.size() && !data_.is_complete(); ++i) {
      const std::uint64_t index = batch.first_index + i;
      if (batch.opened.at(i).verdict == Verdict::intact) {
        take_piece(index, batch.output[i]);
      } else {
        search().extend_gap(index, batch.output[i]);
        if (i == batch.whole_units) { search().end_input(); }
      }
    }
    const bool has_ended = batch.output.size() > batch.whole_units;
    const std::uint64_t bytes_read = batch.last_index() * full_segment_bytes + batch.last_bytes;
    // The last segment in its place may be one that the search had passed.
    if (has_ended && !data_.is_complete() && batch.opened.at(batch.whole_units).verdict == Verdict::intact) {
      data_.lose_the_rest(0);
    }
    data_.flush();
    if (data_.is_complete()) {
      data_.report_stray_bytes(has_ended ? bytes_read : input_bytes_.value_or(bytes_read), has_ended || input_bytes_);
    }
    return has_ended || !data_.is_complete();
  }

  bool has_found_any() const { return !data_.is_empty(); }

 private:
  void take_piece(std::uint64_t index, ByteView piece) {
    if (search_) { search_->end_gap_before(index); }
    if (data_.wants(index)) { data_.add(SegmentPlace::original(index), piece); }
  }

  SegmentSearch& search() { return search_ ? *search_ : search_.emplace(sealed_, step_, input_bytes_, data_, report_); }

  const SealedStream& sealed_;
  SearchStep step_;
  const DamageReport& report_;
  std::optional<std::uint64_t> input_bytes_;
  SalvagedData data_;
  std::optional<SegmentSearch> search_;
};

}  // namespace

bool salvage_stream(const SealedStream& sealed, Sink& data, unsigned threads, SearchStep step,
                    const DamageReport& report) {
  Salvager salvager{sealed, data, step, report};
  pump(
      sealed.segments, {full_segment_bytes}, sealed.key.usable_threads(threads),
      [&](Batch& batch) { open_in_place(sealed, batch); },
      [&](const Batch& batch) { return batch.output.empty() || salvager.take(batch); });
  return salvager.has_found_any();
}

}  // namespace mdpc::internal
