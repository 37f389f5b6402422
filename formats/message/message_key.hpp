// The key that seals and opens a message's segments.
#pragma once

#include <memory>

#include "core/dem/segments.hpp"
#include "formats/message/segment_locator.hpp"
#include "host/memory.hpp"

namespace mdpc::internal {

/// The k of one message or payload, wherever it is kept.
class MessageKey {
 public:
  MessageKey() = default;
  MessageKey(const MessageKey&) = delete;
  MessageKey& operator=(const MessageKey&) = delete;
  virtual ~MessageKey() = default;

  /// As seal_segments, but it draws the IVs itself.
  virtual void seal(const SegmentRun& run, std::size_t piece_bytes) = 0;

  /// As open_segments.
  virtual void open(const SegmentRun& run, std::span<Opened> results) = 0;

  /// As open_or_keep_segments.
  virtual void open_or_keep(const SegmentRun& run, std::span<Opened> results) {
    const PublicBytes sealed{run.bytes.begin(), run.bytes.end()};
    open(run, results);
    for (std::size_t i = 0; i < run.count(); ++i) {
      if (results[i].verdict == Verdict::intact) { continue; }
      std::ranges::copy(ByteView{sealed}.subspan(i * run.segment_bytes, run.segment_bytes), run.segment(i).begin());
    }
  }

  /// Null if k is kept elsewhere: the agent and a board open segments, and do nothing else with it. This key must
  /// outlive the locator.
  virtual std::unique_ptr<SegmentLocator> locator(Context /*context*/) const { return nullptr; }

  /// Whether several threads may use it at once, for segments in any order.
  virtual bool is_concurrent() const = 0;
  unsigned usable_threads(unsigned threads) const { return is_concurrent() ? threads : 1; }
};

}  // namespace mdpc::internal
