// Seals and opens the segments of one of the pump's batches. Any thread may do that.
#pragma once

#include "formats/message/segment_stream.hpp"
#include "host/streams/pump.hpp"

namespace mdpc::internal {

/// Each unit is a piece. The segments become the batch's output.
void seal_batch(MessageKey& key, Context context, Batch& batch);

/// Each unit is a segment. It opens those from the first that `range` needs, and appends their whole pieces. It throws
/// at the first that is not intact, and for stray bytes after the last, unless the range ends within the data.
void open_batch(const SealedStream& sealed, Range range, Batch& batch, std::vector<ByteView>& pieces);

}  // namespace mdpc::internal
