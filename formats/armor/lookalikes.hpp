// Finds what looks like a key or a ciphertext in the text that a reader passes over, so that none is lost in silence.
#pragma once

#include <vector>

#include "formats/armor/text.hpp"

namespace mdpc::internal {

struct Lookalike {
  enum class Kind : std::uint8_t { ciphertext, key, foreign };

  Kind kind;
  Error cause;  ///< With its line, and its cure. It repeats nothing of the text.
  bool has_markers = false;
};

/// Of each kind. More would tell a person nothing new.
inline constexpr std::size_t max_lookalikes = 32;

/// Appends to `found`, up to that limit. Lines that start with '#' are left out. This is not constant time: it sees a
/// secret key only if that is too mangled to be read.
void find_lookalikes(std::vector<Lookalike>& found, const Gap& gap);

/// Where binary data starts, if the gap has control bytes that no text has. In UTF-16 that cannot be told.
std::optional<std::uint64_t> line_of_binary_data(const Gap& gap);

/// Of that kind, or else of any.
inline bool has_lookalike(ByteView text, std::optional<Lookalike::Kind> kind = {}) {
  std::vector<Lookalike> found;
  find_lookalikes(found, {text, 1, false});
  return std::ranges::any_of(found, [&](const Lookalike& one) { return one.kind == kind.value_or(one.kind); });
}

}  // namespace mdpc::internal
