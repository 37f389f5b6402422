// Who signs a file once it has been edited, and whose signature it must have had before.
#pragma once

#include "cli/edit/next_recipients.hpp"
#include "cli/signer_check.hpp"
#include "cli/signing_options.hpp"

namespace mdpc::internal::cli {

class NextSigner {
 public:
  /// Refuses a signed file without --sign, since saving it would drop the signature. `passphrases` are those that the
  /// file will be opened with.
  NextSigner(Session& session, const EditOptions& options, const EditedFile& file,
             std::shared_ptr<Passphrases> passphrases);

  /// For the old text. To sign that is to vouch for it, so the user is told unless it was theirs or --from has checked.
  ExpectedSigners expected();

  SigningOption& key() { return key_; }

 private:
  const EditedFile& file_;
  SigningOption key_;
  SignerCheck check_;
};

}  // namespace mdpc::internal::cli
