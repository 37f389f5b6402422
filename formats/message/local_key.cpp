#include "formats/message/local_key.hpp"

#include "host/primitives.hpp"

namespace mdpc::internal {

void LocalKey::seal(const SegmentRun& run, std::size_t piece_bytes) {
  PublicBytes ivs(run.count() * SegmentRun::iv_bytes);  // Drawn together, to spare system calls.
  platform::random_bytes(ivs);
  for (std::size_t i = 0; i < run.count(); ++i) {
    std::ranges::copy(ByteView{ivs}.subspan(i * SegmentRun::iv_bytes, SegmentRun::iv_bytes), run.iv(i).begin());
  }
  const DeadStackWiper wiper;
  seal_segments(kernels_, key_, run, piece_bytes);
}

void LocalKey::open(const SegmentRun& run, std::span<Opened> results) {
  const DeadStackWiper wiper;
  open_segments(kernels_, key_, run, results);
}

void LocalKey::open_or_keep(const SegmentRun& run, std::span<Opened> results) {
  const DeadStackWiper wiper;
  open_or_keep_segments(kernels_, key_, run, results);
}

std::unique_ptr<SegmentLocator> LocalKey::locator(Context context) const {
  const DeadStackWiper wiper;
  return std::make_unique<SegmentLocator>(key_, context);
}

}  // namespace mdpc::internal
