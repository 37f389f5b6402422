// Encrypting and decrypting whole streams. Every failure is an Error, or whatever a source or sink throws.
#pragma once

#include "formats/message/recipient_and_identity.hpp"
#include "formats/message/salvage.hpp"

namespace mdpc::internal {

/// How the work is done, which never changes its result.
struct Engine {
  const Kernels& kernels;
  unsigned threads;
};

struct Form {
  bool raw = false;  ///< The paper's s' ‖ T ‖ τ ‖ IV, for exactly one public key, rather than a file.
  bool armored = false;
};

/// After a failure, what was written lacks its last segment, and readers refuse it.
void encrypt(const Engine& engine, Sink& output, Source& data, std::span<Recipient* const> recipients, Form form);

/// Everything written is authentic, but it is only all of the data if this returns. It returns a cause for each further
/// ciphertext in the input that was too mangled to be read, and so was skipped.
std::vector<Error> decrypt(const Engine& engine, Sink& data, Source& input, const FindIdentities& find_identities,
                           bool said_raw, Range range = {});

/// As salvage_stream. A header that is damaged is still an Error.
Losses salvage(const Engine& engine, Sink& data, Source& input, const FindIdentities& find_identities, bool said_raw);

}  // namespace mdpc::internal
