// The lists of recipients that the files of one run fall under. Each is read, and asked about, only once.
#pragma once

#include <map>

#include "cli/session.hpp"
#include "keyring/folder_list.hpp"

namespace mdpc::internal::cli {

class FolderLists {
 public:
  FolderLists(Session& session, bool allow_insecure) : session_{session}, allow_insecure_{allow_insecure} {}

  /// Null if there is no list above it, or if it is a stream. The result lives as long as this object.
  const KeyFile<PublicKey>* for_file(const Destination& file);

 private:
  static constexpr std::size_t most_directories = 4096;

  Session& session_;
  bool allow_insecure_;
  std::map<std::filesystem::path, KeyFile<PublicKey>> lists_;
  std::map<std::filesystem::path, std::optional<std::filesystem::path>> in_force_;  ///< By directory.
};

}  // namespace mdpc::internal::cli
