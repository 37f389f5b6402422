#include "cli/lock_out_guard.hpp"

#include "cli/consent.hpp"

namespace mdpc::internal::cli {

void refuse_skipped_keys(const KeyFile<PublicKey>& recipients) {
  if (recipients.skipped.empty()) { return; }
  throw recipients.skipped.front().with_remark(
      "Nothing was changed, because its owner would be left out; mend it, put # before its lines, or use -f to go on "
      "without it");
}

LockOutGuard::LockOutGuard(std::span<const PublicKey> recipients, std::string remedy) : remedy_{std::move(remedy)} {
  for (const PublicKey& key : recipients) { may_go_on_[key.fingerprint()] = true; }
}

void LockOutGuard::check(const std::string& name, const OfferedIdentity& opener, bool may_ask) {
  if (!may_go_on_.contains(opener.fingerprint)) {
    const std::string loss =
        opener.fingerprint
            ? fmt::format(
                  "{}: the key that opened it, {} ({}), is not among the new recipients, and will be locked out "
                  "of this and any further file that it opens; to keep it, {}",
                  name, opener.place, key_title(*opener.fingerprint, opener.name), remedy_)
            : name + ": the passphrase will no longer open it, or any further file; only the new recipients' keys will";
    if (!may_ask) { report_warning(loss); }
    may_go_on_[opener.fingerprint] = !may_ask || consents_to(loss, "Really go on?");
  }
  if (!may_go_on_[opener.fingerprint]) { throw Error{Reason::io, "it was left as it is", name}; }
}

}  // namespace mdpc::internal::cli
