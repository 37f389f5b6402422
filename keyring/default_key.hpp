// Where the key lies that serves when none is named.
#pragma once

#include <string>

#include "host/error.hpp"

namespace mdpc::internal {

/// It holds the text of a key file.
inline constexpr const char* secret_key_variable = "MDPC_SECRET_KEY";

bool has_key_in_environment();

/// Throws `cause`, without the path, if what should be the path of a secret key is the key itself.
void refuse_key_as_path(const std::string& path, const std::string& cause);

/// $MDPC_KEY, else mdpc/key under $XDG_CONFIG_HOME or ~/.config.
std::string default_key_path();

/// The same, with an Error if that file is missing.
std::string find_default_key();

bool has_default_key();

/// Whether a file that is written to this path would be the default key.
bool is_place_of_default_key(const std::string& path);

/// Whether an Error of those two says only that there is no default key.
bool tells_of_no_default_key(const Error& error);

}  // namespace mdpc::internal
