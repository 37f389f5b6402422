// For the commands that give a file new recipients in place: keeps users from locking anyone out unawares.
#pragma once

#include <map>

#include "formats/keys/key_file.hpp"

namespace mdpc::internal::cli {

/// Throws if something that looks like a key was skipped among the new recipients.
void refuse_skipped_keys(const KeyFile<PublicKey>& recipients);

/// It speaks up once for each key that opens files, and is not among their new recipients.
class LockOutGuard {
 public:
  /// `remedy` completes "to keep it, ...".
  LockOutGuard(std::span<const PublicKey> recipients, std::string remedy);

  /// Throws if the user does not want to go on.
  void check(const std::string& name, const OfferedIdentity& opener, bool may_ask);

 private:
  std::string remedy_;
  std::map<std::optional<Fingerprint>, bool> may_go_on_;
};

}  // namespace mdpc::internal::cli
