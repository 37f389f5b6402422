// The two conversations of C2SP's "Plugin system for age". Each runs from the client's first command to the plugin's
// `done`. What is wrong with a key or a file is told to the client, and only Breakdown is thrown.
#pragma once

#include "core/kernels/kernels.hpp"
#include "keyring/age/client.hpp"

namespace mdpc::internal::age {

/// `recipient-v1`: wraps each file key for each recipient and identity, or else for none.
void wrap_file_keys(const Kernels& kernels, Client& client);

/// `identity-v1`: unwraps the key of each file that one of the identities fits.
void unwrap_file_keys(const Kernels& kernels, Client& client);

}  // namespace mdpc::internal::age
