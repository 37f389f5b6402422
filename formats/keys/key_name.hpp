// The names of keys. A name is a comment beside a key's block: no check covers it, and it proves nothing.
#pragma once

#include "core/kem/kem.hpp"
#include "formats/armor/text.hpp"

namespace mdpc::internal {

inline constexpr std::size_t max_name_bytes = 200;

/// The names in the text between two blocks. Each is empty if there is none, and is cut to `max_name_bytes`.
struct NamesInGap {
  /// `follows_block` is false for the text that a file starts with.
  NamesInGap(const Gap& gap, bool follows_block);

  std::string of_previous;  ///< From " # NAME" after an END marker, on the same line.
  std::string of_next;      ///< From "# NAME" on the line above a BEGIN marker.
};

/// Throws for a new name that a reader would not give back as it is.
void refuse_unfit_name(std::string_view name);

/// How messages speak of a key: its fingerprint, and then any name, escaped and in quotes.
std::string key_title(const Fingerprint& fingerprint, std::string_view name);

}  // namespace mdpc::internal
