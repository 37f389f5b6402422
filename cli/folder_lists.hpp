// The lists of recipients that the files of one run fall under. Each is read, and asked about, only once.
#pragma once

#include <map>

#include "cli/session.hpp"
#include "keyring/folder_list.hpp"

namespace mdpc::internal::cli {

class FolderLists {
 public:
  FolderLists(Session& session, bool allow_insecure) : session_{session}, allow_insecure_{allow_insecure} {}

  /// For a file at an absolute path without links. Null if there is no list above it, or if the path is empty, as that
  /// of a stream is. The result lives as long as this object.
  const KeyFile<PublicKey>* for_file(const std::filesystem::path& place);

 private:
  Session& session_;
  bool allow_insecure_;
  std::map<std::filesystem::path, KeyFile<PublicKey>> lists_;
};

}  // namespace mdpc::internal::cli
