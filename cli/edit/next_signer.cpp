#include "cli/edit/next_signer.hpp"

namespace mdpc::internal::cli {

NextSigner::NextSigner(Session& session, const EditOptions& options, const EditedFile& file,
                       std::shared_ptr<Passphrases> passphrases, DataFor data)
    : file_{file},
      key_{session, options.signing_key, std::move(passphrases), data},
      check_{session, options.signers, SignerCheck::Notice::each_file} {
  if (file.is_signed() && !key_.is_given()) {
    throw Error{Reason::usage, "it is signed, and an edit would drop the signature; name a signing key with --sign",
                file.name()};
  }
}

ExpectedSigners NextSigner::expected() {
  if (key_.is_given() && !file_.is_signed() && !check_.expects_any()) {
    report_warning(file_.name() + ": it is not signed yet, so anyone may have written what you are about to sign");
  }
  ExpectedSigners signers = check_.for_file(file_.name());
  signers.hear = [this, tell = signers.hear](const Stamp& stamp) {
    is_by_own_key_ = key_.is_key(stamp.signer());
    if (!is_by_own_key_) { tell(stamp); }
  };
  return signers;
}

}  // namespace mdpc::internal::cli
