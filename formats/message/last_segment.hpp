// The last segment when stray bytes follow it, as on a tape or a disk. Only its tag then tells its length.
#pragma once

#include "formats/message/message_key.hpp"

namespace mdpc::internal {

/// Without the run of 0x00 or of 0xFF that they end in: a medium is padded or erased with those.
ByteView without_blank_tail(ByteView bytes);

/// The length that last segment `index` may have, if `bytes` start with it. With no locator, that is a guess.
std::optional<std::size_t> last_segment_bytes(SegmentLocator* locator, std::uint64_t index, ByteView bytes);

/// Opens a copy of a segment. Nothing if it is not intact.
std::optional<SecretBytes> piece_in(MessageKey& key, Context context, std::uint64_t index, ByteView segment);

struct LastSegment {
  std::size_t bytes;
  SecretBytes piece;
};

/// Last segment `index`, if `bytes` start with it and go on after it.
std::optional<LastSegment> open_before_stray_bytes(MessageKey& key, Context context, std::uint64_t index,
                                                   ByteView bytes);

}  // namespace mdpc::internal
