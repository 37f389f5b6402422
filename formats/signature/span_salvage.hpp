// Opening what is left of a damaged stream of spans.
#pragma once

#include "formats/message/salvage.hpp"
#include "formats/signature/expected_signers.hpp"

namespace mdpc::internal {

/// As salvage_stream, but a span is kept or lost whole. The file's stamp is that of the first span that is rightly
/// signed by someone whom `signers` accepts. Nothing is written before such a span, not even zeros, unless no span at
/// all is rightly signed. If some are, but only by others, that is an Error.
///
/// With SearchStep::none it judges as open_spans does: a span 0 by another signer is an Error at once, and damage to
/// span 0 counts before the signer of the rest.
void salvage_spans(const Kernels& kernels, const SealedStream& sealed, const ExpectedSigners& signers, Sink& data,
                   unsigned threads, SearchStep step, const DamageReport& report);

}  // namespace mdpc::internal
