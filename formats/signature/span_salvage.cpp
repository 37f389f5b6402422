#include "formats/signature/span_salvage.hpp"

#include <deque>
#include <utility>

#include "host/streams/memory_stream.hpp"
#include "host/workers.hpp"

namespace mdpc::internal {
namespace {

/// Takes the verdicts on the spans in order, and writes parts and zeros.
class SalvagedParts {
 public:
  SalvagedParts(Layout layout, const ExpectedSigners& signers, Sink& data, SearchStep step, const DamageReport& report)
      : layout_{layout}, judge_{signers}, data_{data}, is_strict_{step == SearchStep::none}, report_{report} {}

  /// For a span that the key in its own stamp has signed. False if it is not of this file.
  bool add(std::uint64_t index, const Span& span) {
    const StampJudge::Ruling ruling = judge_.rule_on(span.stamp());
    if (ruling == StampJudge::Ruling::by_other_signer && is_strict_ && index == 0) { throw judge_.refusal(); }
    if (ruling == StampJudge::Ruling::of_other_file) { refuse(index, Forgery::other_stamp); }
    if (ruling != StampJudge::Ruling::of_this_file) { return false; }
    if (const std::uint64_t start = index * Spans::part_bytes; next_ != start) { lose({next_, start}, start); }
    data_.write_gathered(span.data_in({}));
    next_ = (index + 1) * Spans::part_bytes;
    return true;
  }

  void refuse(std::uint64_t index, Forgery forgery) const { report_.flaw(forged_span(layout_, index, forgery)); }

  /// Without a last span, nothing vouches for the data's length. Zeros fill it up to `data_bytes`.
  void lose_the_rest(std::uint64_t data_bytes) {
    if (judge_.has_met_only_others()) {
      const Error refusal = judge_.refusal();
      throw is_strict_ ? Error{Reason::damaged, fmt::format("its first span is damaged, and {}", refusal.what())}
                       : refusal;
    }
    lose({next_, Range::to_the_end}, data_bytes);
  }

 private:
  void lose(Range range, std::uint64_t end) {
    report_.lost(range);
    write_zeros(data_, end - range.begin);
  }

  Layout layout_;
  StampJudge judge_;
  Sink& data_;
  bool is_strict_;
  const DamageReport& report_;
  std::uint64_t next_ = 0;  ///< The first byte of the data that has not been written.
};

/// Gathers what salvage_stream writes into spans, and has other threads check their signatures.
class SpanGatherer final : public Sink {
 public:
  SpanGatherer(const Kernels& kernels, unsigned threads, SalvagedParts& parts)
      : kernels_{kernels}, threads_{threads}, parts_{parts} {}

  /// The pieces that come next are lost. Their span is never checked: if it passed, that would show that the data has
  /// only zeros there.
  void expect_zeros_until(std::uint64_t end) { lost_until_ = end; }

  void write(ByteView bytes) override {
    while (!bytes.empty()) {
      const std::size_t count = std::min(bytes.size(), Spans::full_bytes - next_.size());
      append(next_, bytes.first(count));
      bytes = bytes.subspan(count);
      if (next_.size() < Spans::full_bytes) { continue; }
      if (!workers_ && threads_ > 1) { workers_.emplace(threads_); }
      start_check();
      if (checks_.size() > (workers_ ? threads_ : 0)) { conclude_check(); }
    }
  }

  /// The rest is the last span.
  void finish() {
    const std::uint64_t data_bytes = Spans::data_bytes_in(index_ * Spans::full_bytes + next_.size());
    start_check();
    bool has_last = false;
    while (!checks_.empty()) { has_last = conclude_check(); }
    if (!has_last) { parts_.lose_the_rest(data_bytes); }
  }

 private:
  struct Check {
    std::uint64_t index = 0;
    SecretBytes bytes;
    std::array<ByteView, 1> pieces;
    bool has_all_segments = false;
    bool is_signed = false;
    std::future<void> job;

    Span span() const { return {index, pieces}; }
  };

  void start_check() {
    Check& check = checks_.emplace_back();
    check.index = index_++;
    check.bytes = std::exchange(next_, std::move(spare_));
    next_.clear();
    check.pieces = {check.bytes};
    check.has_all_segments = lost_until_ <= check.index * Spans::full_bytes;
    if (!check.has_all_segments || check.bytes.size() < Spans::trailer_bytes) { return; }
    const auto job = [this, &check] {
      const DeadStackWiper wiper;
      check.is_signed = check.span().is_signed(kernels_);
    };
    if (workers_) {
      check.job = workers_->start(job);
    } else {
      job();
    }
  }

  /// Whether the oldest span was kept.
  bool conclude_check() {
    Check& check = checks_.front();
    if (check.job.valid()) { check.job.get(); }
    if (check.has_all_segments && !check.is_signed) {
      parts_.refuse(check.index,
                    check.bytes.size() < Spans::trailer_bytes ? Forgery::no_trailer : Forgery::wrong_signature);
    }
    const bool is_kept = check.is_signed && parts_.add(check.index, check.span());
    spare_ = std::move(check.bytes);
    checks_.pop_front();
    return is_kept;
  }

  const Kernels& kernels_;
  unsigned threads_;
  SalvagedParts& parts_;
  std::uint64_t lost_until_ = 0;

  std::uint64_t index_ = 0;  ///< Of the span that is being gathered,
  SecretBytes next_;         ///< and its bytes so far.
  SecretBytes spare_;        ///< Memory for the one after it.
  std::deque<Check> checks_;
  std::optional<Workers> workers_;  ///< They use `checks_`, and so must end before it.
};

}  // namespace

void salvage_spans(const Kernels& kernels, const SealedStream& sealed, const ExpectedSigners& signers, Sink& data,
                   unsigned threads, SearchStep step, const DamageReport& report) {
  const DeadStackWiper wiper;
  SalvagedParts parts{sealed.layout, signers, data, step, report};
  SpanGatherer spans{kernels, std::min(threads, max_span_threads), parts};
  // AES is a small part of the work, so one thread does all of that.
  salvage_stream(sealed, spans, 1, step, {[&](Range lost) { spans.expect_zeros_until(lost.end); }, report.flaw});
  spans.finish();
}

}  // namespace mdpc::internal
