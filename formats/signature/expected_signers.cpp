#include "formats/signature/expected_signers.hpp"

#include "formats/keys/keys.hpp"

namespace mdpc::internal {

void ExpectedSigners::allow_unsigned(const char* cause) const {
  if (!fingerprints.empty()) { throw Error{Reason::not_signed, cause}; }
}

Error ExpectedSigners::refusal_of(const Fingerprint& signer) {
  return {Reason::other_signer, "it is signed by another key than was expected: " + fingerprint_text(signer)};
}

}  // namespace mdpc::internal
