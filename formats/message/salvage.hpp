// Opening what is left of a damaged stream.
#pragma once

#include <string>

#include "formats/message/segment_stream.hpp"

namespace mdpc::internal {

struct Losses {
  std::vector<Range> ranges;   ///< In order. The last runs to the end if the data's true length is unknown.
  std::string remark;          ///< What else is wrong, if anything.
  std::vector<Error> skipped;  ///< Further ciphertexts in the input, which were too mangled to be read.

  bool any() const { return !ranges.empty() || !remark.empty(); }
};

/// Goes on past damage, with zeros for each piece that is lost.
Losses salvage_stream(const SealedStream& sealed, Sink& data, unsigned threads);

}  // namespace mdpc::internal
