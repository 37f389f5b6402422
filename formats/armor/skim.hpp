// Says quickly whether some file has a key or a ciphertext in it, however that was quoted, wrapped or encoded.
#pragma once

#include "host/streams/stream.hpp"

namespace mdpc::internal {

enum class HeldKeys : std::uint8_t {
  none,
  quoted,       ///< One public key in other text, or any beside a ciphertext, as in a mail or a log.
  public_keys,  ///< One public key with comments at most, or several with any text.
  secret,       ///< A secret key anywhere in a text, even a damaged one.
};

/// An archive with a key inside holds none, and nor does a text whose first key lies beyond its first mebibyte.
HeldKeys keys_held_in(Source& source);

/// Whether a ciphertext starts anywhere in a text, or in the first mebibyte of other data.
bool holds_ciphertext(Source& source);

}  // namespace mdpc::internal
