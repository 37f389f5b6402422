// Finds where segments start and end, and which they are, from their bytes and k alone.
// docs/recovery.md, "Method", explains how.
#pragma once

#include <optional>

#include "core/dem/segments.hpp"
#include "host/memory.hpp"
#include "host/primitives.hpp"

namespace mdpc::internal {

/// It only proposes. No plaintext comes out of it, and whatever it finds must still be opened as any segment is.
/// For one thread.
class SegmentLocator {
 public:
  struct Located {
    std::uint64_t index;
    std::size_t bytes;
  };

  /// It borrows k.
  SegmentLocator(ByteView key, Context context);

  /// The length of segment `index`, if `bytes` start with it. This looks at tags only.
  std::optional<std::size_t> segment_starting(std::uint64_t index, ByteView bytes);

  /// The segment that `bytes` end with, if any. This looks at tags only.
  std::optional<Located> segment_ending(ByteView bytes);

  /// The offsets below full_segment_bytes at which a full segment may start: its T would end in a block of padding.
  /// This decrypts blocks that are not authenticated, and reveals which of them are sixteen bytes of 0x10.
  std::vector<std::size_t> padded_like_full_segments(ByteView bytes);

 private:
  ByteView cipher_key_;
  ByteView tag_key_;
  Context context_;
  platform::AesDecryptor untag_;  ///< Under k2.
  SecretBytes subkey_;            ///< CMAC's K1.
  SecretBytes scratch_;
};

}  // namespace mdpc::internal
