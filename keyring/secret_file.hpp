// Files that hold a passphrase or a PIN, for scripts.
#pragma once

#include <string>

#include "host/streams/stream.hpp"
#include "keyring/secret_text.hpp"

namespace mdpc::internal {

inline constexpr std::size_t max_line_bytes = 65536;

struct SecretLine {
  SecretBytes text;
  FurtherLines further;
};

/// The first line, without its LF or CR LF. A byte order mark is dropped, and UTF-16 becomes UTF-8.
SecretBytes first_line(Source& file);

/// The same for a path. What follows is looked at, but left for the next reader of a pipe.
SecretLine read_first_line(const std::string& path);

}  // namespace mdpc::internal
