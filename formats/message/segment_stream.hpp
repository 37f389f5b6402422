// seal(k, context, data) and its inverse, over streams of any length.
#pragma once

#include "formats/message/layout.hpp"
#include "formats/message/message_key.hpp"
#include "host/streams/stream.hpp"

namespace mdpc::internal {

void seal_stream(MessageKey& key, Context context, Source& data, Sink& segments, unsigned threads);

/// Segments to be opened.
struct SealedStream {
  MessageKey& key;
  Context context;
  Source& segments;
  Layout layout;
};

/// Writes each piece once its segment is authenticated, and stops with an Error at the first that is not. Only the
/// segments that `range` needs are opened, and the last if the range passes the end. A source that cannot jump is read
/// through. Stray bytes after the last segment keep its piece back, unless the range ends within the data.
/// A signed stream is for open_spans.
void open_stream(const SealedStream& sealed, Sink& data, unsigned threads, Range range = {});

/// Opens each segment and seals it again under `new_key`. It fails where open_stream does, and may by then have
/// written fewer segments than were intact.
void reseal_stream(const SealedStream& sealed, MessageKey& new_key, Sink& segments, unsigned threads);

}  // namespace mdpc::internal
