// How a binary file starts.
#pragma once

#include "core/base/bytes.hpp"

namespace mdpc::internal {

/// Its name, a CR LF that shows a conversion of line ends, and version 1.
inline constexpr std::string_view file_start = "\x89MDPC\r\n\x01";
inline constexpr std::string_view name_magic = file_start.substr(0, 5);
inline constexpr std::string_view line_end_magic = file_start.substr(5, 2);

/// Whether an input starts like a binary file.
inline bool has_file_magic(ByteView start) { return text_of(start).starts_with(name_magic); }

}  // namespace mdpc::internal
