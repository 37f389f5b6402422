// The ciphertexts that a command's paths come to, with each directory searched.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace mdpc::internal::cli {

/// Every file once. They are all listed first, since replacing one changes its directory. Whoever revokes a key relies
/// on the list, so it warns of each way to a ciphertext that it does not take.
class EncryptedFiles {
 public:
  explicit EncryptedFiles(std::span<const std::string> arguments);

  const std::vector<std::string>& paths() const { return paths_; }
  /// Not 0 if a directory could not be read, which has been reported.
  int status() const { return status_; }

 private:
  void add_file(const std::string& path);
  void add_tree(const std::filesystem::path& directory);
  void warn_of_links() const;

  std::vector<std::string> paths_;
  int status_ = 0;
  std::set<std::filesystem::path> seen_;  ///< Files and directories, by their real paths.
  std::vector<std::filesystem::path> links_;
  std::size_t found_ = 0;  ///< Repeats included.
};

}  // namespace mdpc::internal::cli
