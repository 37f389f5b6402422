// Text that comes from outside the program.
#pragma once

#include <optional>
#include <string>

#include "host/memory.hpp"

namespace mdpc::internal {

inline constexpr std::size_t npos = std::string_view::npos;

/// Text from a user, made safe for a terminal: control characters, marks that reorder text and bytes that are not UTF-8
/// are escaped. It is cut short where a secret key starts, as happens when one is given in place of a file's name.
std::string printable(std::string_view text);

/// The same, as one word of a command that a user may paste into a shell.
std::string shell_word(std::string_view text);

/// One form for all the ways to write a name, in any case. Bytes that are not UTF-8 stay as they are.
std::string case_folded(const std::string& name);

/// How many of some bytes are whole characters of UTF-8, with no control character but tabs, line ends and form feeds.
std::size_t length_of_plain_text(ByteView bytes);

/// The number that is the whole text, in decimal digits, if it lies from `least` to `most`.
std::optional<std::uint64_t> number_in(std::string_view text, std::uint64_t least = 0, std::uint64_t most = UINT64_MAX);

/// Nothing if the units are not UTF-16. The text may be a passphrase, and is copied only to locked memory. This is not
/// constant time, so it is not for keys.
std::optional<SecretBytes> utf8_from(std::span<const char16_t> utf16);

}  // namespace mdpc::internal
