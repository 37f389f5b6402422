// The new recipients of each file that `rekey` changes: those of -r, or else those of the file's own list.
#pragma once

#include "cli/folder_lists.hpp"
#include "cli/lock_out_guard.hpp"
#include "keyring/recipients.hpp"

namespace mdpc::internal::cli {

struct Audience {
  LockOutGuard guard;
  Recipients recipients;
  bool has_skipped_keys;
};

class Audiences {
 public:
  /// Reads the keys of -r, if there are any. Without `force` it refuses skipped keys, here and in a list.
  Audiences(Session& session, std::span<const std::string> arguments, bool allow_insecure, bool force);

  /// For a path that may be a directory. Calling it for every file first has each list approved before any change.
  Audience& of(const std::string& path);

  /// A script names a folder's list with -r. That must not open up a part of the folder that has a list of its own.
  void refuse_nearer_list(const std::string& path) const;

 private:
  Audience audience_of(const KeyFile<PublicKey>& keys, std::string remedy) const;

  Session& session_;
  bool force_;
  std::optional<Audience> named_;
  std::set<std::filesystem::path> named_lists_;
  FolderLists lists_;
  std::map<const KeyFile<PublicKey>*, Audience> listed_;
};

}  // namespace mdpc::internal::cli
