// Where the key lies that serves when none is named.
#pragma once

#include <string>

namespace mdpc::internal {

/// Throws `cause`, without the path, if what should be the path of a secret key is the key itself.
void refuse_key_as_path(const std::string& path, const std::string& cause);

/// $MDPC_KEY, else mdpc/key under $XDG_CONFIG_HOME or ~/.config.
std::string default_key_path();

/// The same, with an Error if that file is missing.
std::string find_default_key();

}  // namespace mdpc::internal
