#include "formats/message/salvage.hpp"

#include <map>
#include <mutex>

#include "host/streams/pump.hpp"

namespace mdpc::internal {
namespace {

/// Batches may come in any order.
class Salvager {
 public:
  explicit Salvager(const SealedStream& sealed) : sealed_{sealed} {}

  void salvage(Batch& batch) {
    Layout::check_limit(batch.last_index());
    const SegmentRun run = batch.whole_segments(sealed_.context);
    std::array<Opened, Batch::max_segments> results{};
    if (run.count() != 0) { sealed_.key.open(run, results); }
    for (std::size_t i = 0; i < run.count(); ++i) {
      batch.output.emplace_back(run.segment(i).first(full_piece_bytes));  // A damaged one has been zeroed.
      const std::uint64_t index = run.first_index + i;
      if (results.at(i).verdict != Verdict::intact) {
        lose({Layout::piece_start(index), Layout::piece_start(index + 1)});
      }
    }
    if (batch.is_last) { salvage_last(batch); }
  }

  Losses losses() const {
    Losses losses{{}, remark_, {}};
    for (const auto& [begin, end] : lost_) { losses.ranges.push_back({begin, end}); }
    return losses;
  }

 private:
  /// Bytes may have been appended, so every possible length is tried, from the longest down. A board would take hours
  /// for that, and gets one try.
  void salvage_last(Batch& batch) {
    const Bytes slot = batch.slots(batch.whole_units, 1);
    const PublicBytes original{slot.data(), slot.data() + batch.last_bytes};  // After these lies older plaintext.
    for (std::size_t bytes = batch.last_bytes / 16 * 16; is_segment_size(bytes); bytes -= 16) {
      std::ranges::copy(original, slot.begin());
      Opened opened{};
      sealed_.key.open(batch.last_segment(sealed_.context, bytes), {&opened, 1});
      if (opened.verdict == Verdict::intact) {
        batch.output.emplace_back(slot.first(opened.piece_bytes));
        if (bytes != batch.last_bytes) {
          remark_ = fmt::format("{} stray bytes follow its end", batch.last_bytes - bytes);
        }
        return;
      }
      if (!sealed_.key.is_concurrent()) { break; }
    }
    const Bytes zeros = slot.first(Layout::least_piece_bytes(batch.last_bytes));
    std::ranges::fill(zeros, std::uint8_t{0});
    batch.output.emplace_back(zeros);
    lose({Layout::piece_start(batch.last_index()), Range::to_the_end});
  }

  void lose(Range range) {
    const std::scoped_lock lock{mutex_};
    if (const auto after = lost_.find(range.end); after != lost_.end()) {
      range.end = after->second;
      lost_.erase(after);
    }
    const auto next = lost_.lower_bound(range.begin);
    if (next != lost_.begin() && std::prev(next)->second == range.begin) { range.begin = std::prev(next)->first; }
    lost_[range.begin] = range.end;
  }

  const SealedStream& sealed_;
  std::mutex mutex_;
  std::map<std::uint64_t, std::uint64_t> lost_;
  std::string remark_;  ///< Only the last batch writes this.
};

}  // namespace

Losses salvage_stream(const SealedStream& sealed, Sink& data, unsigned threads) {
  Salvager salvager{sealed};
  pump(sealed.segments, data, {full_segment_bytes}, sealed.key.usable_threads(threads),
       [&](Batch& batch) { salvager.salvage(batch); });
  return salvager.losses();
}

}  // namespace mdpc::internal
