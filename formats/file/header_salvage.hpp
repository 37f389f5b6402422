// Getting at the payload of a file whose header may be damaged. docs/recovery.md has the limits.
#pragma once

#include "formats/file/ciphertext.hpp"
#include "formats/file/payload.hpp"
#include "formats/message/damage.hpp"
#include "formats/signature/expected_signers.hpp"

namespace mdpc::internal {

/// Reads up to the segments. If the header is damaged, any stanza that an identity fits gives the file key, and any
/// bytes after it under which a segment is authentic are the nonce. That is reported as a flaw, and nothing else in the
/// header is then believed. A header that is refused although its check is right is not damaged, and stays an Error.
/// So does an unsigned file, if signers are expected.
Payload salvage_header(const Kernels& kernels, Ciphertext& file, const FindIdentities& find_identities,
                       const ExpectedSigners& signers, SearchStep step, const DamageReport& report);

}  // namespace mdpc::internal
