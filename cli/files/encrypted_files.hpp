// The ciphertexts that a command's paths come to, with each directory searched.
#pragma once

#include <set>

#include "cli/files/file_list.hpp"
#include "cli/session.hpp"

namespace mdpc::internal::cli {

/// Whoever revokes a key or checks a backup relies on the list, so it warns of each way to a ciphertext that it does
/// not take.
class EncryptedFiles {
 public:
  /// To be changed, each file is listed once, however often it is named.
  enum class Use : std::uint8_t { read, change };

  EncryptedFiles(Session& session, std::span<const std::string> arguments, Use use);

  const FileList& list() const { return list_; }

  /// Not 0 if a directory that was to be read has no encrypted file: an empty backup must not pass its check.
  int status() const { return status_; }

 private:
  void add_tree(const std::string& directory);
  bool takes(const ListedFile& found, const FileStatus& status) const;
  bool hides_ciphertext(const std::string& link) const;

  Session& session_;
  Use use_;
  std::set<std::filesystem::path> named_;  ///< By their real paths.
  FileList list_;
  int status_ = 0;
};

}  // namespace mdpc::internal::cli
