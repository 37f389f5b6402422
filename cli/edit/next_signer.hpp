// Who signs a file once it has been edited, and whose signature it must have had before.
#pragma once

#include "cli/edit/next_recipients.hpp"
#include "cli/signer_check.hpp"
#include "cli/signing_options.hpp"

namespace mdpc::internal::cli {

class NextSigner {
 public:
  /// Refuses a signed file without --sign, since saving it would drop the signature.
  NextSigner(Session& session, const EditOptions& options, const EditedFile& file,
             std::shared_ptr<Passphrases> passphrases, DataFor data);

  /// For the old text. To sign that is to vouch for it, so the user is told unless it was theirs or --from has checked.
  ExpectedSigners expected();

  /// For a file whose text is unchanged: that --sign has had no effect, if that may surprise.
  std::string_view remark_on_no_change() const {
    return key_.is_given() && !is_by_own_key_ ? ". It was not signed with your key; `encrypt --sign` does that" : "";
  }

  SigningOption& key() { return key_; }

 private:
  const EditedFile& file_;
  SigningOption key_;
  SignerCheck check_;
  bool is_by_own_key_ = false;
};

}  // namespace mdpc::internal::cli
