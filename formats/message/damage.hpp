// The words that the parts of a salvage share.
#pragma once

#include <functional>

#include "formats/message/layout.hpp"
#include "host/memory.hpp"

namespace mdpc::internal {

/// Is told of damage as soon as it is known. Calls never overlap, but may come from any thread.
struct DamageReport {
  /// In order, and each before its zeros are written. The last runs to the end if the data's true length is unknown.
  std::function<void(Range)> lost;
  /// Whatever else is wrong.
  std::function<void(const Error&)> flaw;
};

/// The steps, in bits, in which a search looks for what is out of its place.
enum class SearchStep : std::uint8_t {
  none = 0,
  armor = 2,  ///< A base64 digit that is lost or added moves all that follows by 6 bits.
  binary = 8,
};

constexpr unsigned bits_in(SearchStep step) { return static_cast<unsigned>(step); }

/// Up to `count` bytes of a ciphertext, from any bit on. Zeros fill up a last byte that is not whole.
inline PublicBytes bytes_from_bit(ByteView bytes, std::uint64_t bit, std::size_t count) {
  const ByteView rest = bytes.subspan(static_cast<std::size_t>(std::min<std::uint64_t>(bit / 8, bytes.size())));
  PublicBytes out;
  append(out, rest.first(std::min(count, rest.size())));
  const unsigned shift = bit % 8;
  for (std::size_t i = 0; shift != 0 && i < out.size(); ++i) {
    const unsigned next = i + 1 < rest.size() ? rest[i + 1] : 0;
    out[i] = static_cast<std::uint8_t>((unsigned{rest[i]} << shift) | (next >> (8 - shift)));
  }
  return out;
}

}  // namespace mdpc::internal
