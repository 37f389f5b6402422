// Tells a flash whose journal is damaged from one that never had a record.
#pragma once

#include "embedded/service/hardware.hpp"

namespace mdpc::internal::board {

/// Whether some bytes of flash are all erased (FF), or all wiped (00). Nothing else about them shows in the time.
bool is_all(ByteView bytes, std::uint8_t value);

/// For a flash without a whole record. False if it is blank, but for stray bits, or if a power cut in the journal's
/// very first change explains what it holds. Anything else may be all that is left of someone's keys, so the answer is
/// true even for another program's data.
bool holds_remains(const Flash& flash, std::size_t cell_bytes);

}  // namespace mdpc::internal::board
