// mdpc's key files as lines for age. Each function prints one line for each encryption key in the file, or else
// nothing. Without a file, it takes the default key.
#pragma once

#include "cli/session.hpp"

namespace mdpc::internal::cli {

void print_recipients(Session& session, const std::optional<std::string>& public_keys);
void print_pointers(Session& session, const std::optional<std::string>& public_keys);

/// A locked key stays locked.
void print_exported(Session& session, const std::optional<std::string>& secret_keys);

}  // namespace mdpc::internal::cli
