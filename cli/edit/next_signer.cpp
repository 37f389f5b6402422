#include "cli/edit/next_signer.hpp"

namespace mdpc::internal::cli {

NextSigner::NextSigner(Session& session, const EditOptions& options, const EditedFile& file,
                       std::shared_ptr<Passphrases> passphrases)
    : file_{file},
      key_{session, options.signing_key,
           options.passphrase || file.has_passphrase() ? nullptr : std::move(passphrases)},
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
    if (!key_.is_key(stamp.signer())) { tell(stamp); }
  };
  return signers;
}

}  // namespace mdpc::internal::cli
