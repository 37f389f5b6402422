// A signed file's data as spans, and those as segments. Each span is one batch of the pump, so it is read, hashed,
// signed or checked, and encrypted or decrypted by one thread.
#pragma once

#include "formats/message/segment_stream.hpp"
#include "formats/signature/expected_signers.hpp"

namespace mdpc::internal {

/// Each call draws a new file id.
void seal_spans(MessageKey& key, const Signer& signer, Source& data, Sink& segments, unsigned threads);

/// Writes each part once its segments, its signatures and its stamp are checked, and stops with an Error at the first
/// that fails. It checks span 0, those that `range` touches, and the last if the range reaches the end. A source that
/// cannot jump is read through.
void open_spans(const Kernels& kernels, const SealedStream& sealed, const ExpectedSigners& signers, Sink& data,
                unsigned threads, Range range = {});

}  // namespace mdpc::internal
