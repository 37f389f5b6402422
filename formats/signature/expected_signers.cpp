#include "formats/signature/expected_signers.hpp"

#include "formats/keys/keys.hpp"

namespace mdpc::internal {

void ExpectedSigners::allow_unsigned(const char* cause) const {
  if (!fingerprints.empty()) { throw Error{Reason::not_signed, cause}; }
}

StampJudge::Ruling StampJudge::rule_on(const Stamp& stamp) {
  if (stamp_) { return stamp.is_same_as(*stamp_) ? Ruling::of_this_file : Ruling::of_other_file; }
  if (!signers_.fingerprints.empty() && !signers_.fingerprints.contains(stamp.signer())) {
    if (!first_other_) { first_other_ = stamp; }
    return Ruling::by_other_signer;
  }
  stamp_ = stamp;
  if (signers_.hear) { signers_.hear(stamp); }
  return Ruling::of_this_file;
}

Error StampJudge::refusal() const {
  const Stamp& other = first_other_.value();
  if (signers_.hear) { signers_.hear(other); }
  return {Reason::other_signer, "it is signed by another key than was expected: " + fingerprint_text(other.signer())};
}

}  // namespace mdpc::internal
