// Ways in which a passphrase or a PIN may not be what its owner thinks. Nothing here changes one, or repeats it.
#pragma once

#include <string>

#include "host/memory.hpp"

namespace mdpc::internal {

/// What follows the first line of a secret's file.
enum class FurtherLines : std::uint8_t { none, text, key };

/// A secret that is in use already.
struct RecalledSecret {
  SecretBytes text;
  std::string noun;  ///< Such as "PIN from FILE".
  FurtherLines further = FurtherLines::none;

  /// A remark on what is odd about it, or else nothing. That takes variable time, so call it only if it does not fit.
  std::string doubts() const;
};

/// Throws for a new secret that nobody can have meant, or that may stop fitting. `noun` is "passphrase" or "PIN".
void refuse_unfit_secret(ByteView text, const std::string& noun, FurtherLines further = FurtherLines::none);

/// What is odd about a secret, as a sentence that starts with `noun`. Empty if nothing is.
std::string oddities_of(ByteView text, const std::string& noun, FurtherLines further);

}  // namespace mdpc::internal
