// Opening what is left of a damaged stream.
#pragma once

#include "formats/message/damage.hpp"
#include "formats/message/segment_stream.hpp"

namespace mdpc::internal {

/// Goes on past damage, with zeros for each piece that is lost, and stops reading soon after the last segment. It
/// reports nothing exactly if open_stream would succeed. False if no segment at all was intact.
///
/// With SearchStep::none, segments count only in their original places, and only tags steer the work. A search also
/// depends on which blocks decrypt to padding: see SegmentLocator.
bool salvage_stream(const SealedStream& sealed, Sink& data, unsigned threads, SearchStep step,
                    const DamageReport& report);

}  // namespace mdpc::internal
