// Secret keys in places where a name was expected, which no message may repeat.
#pragma once

#include <string_view>

namespace mdpc::internal {

/// How much of a text comes before any secret key of mdpc, age, SSH or OpenSSL, with or without its markers, or before
/// any text in base64, which may hold one. This is not constant time: the text is a program's argument.
std::size_t length_before_secret_key(std::string_view text);

inline bool has_secret_key(std::string_view text) { return length_before_secret_key(text) < text.size(); }

}  // namespace mdpc::internal
