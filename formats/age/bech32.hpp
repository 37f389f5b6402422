// Bech32 (BIP 173) without its limit on the length, as age uses it. Both ways are constant time in the data.
#pragma once

#include "host/memory.hpp"

namespace mdpc::internal::age::bech32 {

/// The prefix, the separator "1", the data and the checksum. The text is in upper case if the prefix is.
SecretBytes encode(std::string_view prefix, ByteView data);

/// The data of a text with this prefix, which may be all in either case. For any other text it throws an Error, which
/// repeats none of it.
SecretBytes decode(std::string_view prefix, ByteView text);

}  // namespace mdpc::internal::age::bech32
