// A plain file that is read in order to be replaced, and so must not be changed by anyone else meanwhile.
#pragma once

#include <filesystem>
#include <memory>

#include "host/files/input_file.hpp"

namespace mdpc::internal {

class OriginalFile final : public Source {
 public:
  /// Refuses anything but a plain file, without waiting for it. A symbolic link is followed.
  explicit OriginalFile(const std::string& path);
  OriginalFile(const OriginalFile&) = delete;
  OriginalFile& operator=(const OriginalFile&) = delete;
  ~OriginalFile() override;

  const std::string& name() const { return name_; }
  const std::filesystem::path& place() const { return place_; }
  const FileStatus& status() const { return status_; }  ///< As it was when it was opened.
  InputFile& file() { return *file_; }

  std::size_t read(Bytes out) override;

  /// Closes the file, which has been read to its end, and says whether its name still holds what was read. A new time
  /// alone does not settle that, since some file systems shift it: the contents are then read again.
  bool close_and_compare();

 private:
  class Digest;

  std::optional<InputFile> file_;
  std::string name_;
  std::filesystem::path place_;
  FileStatus status_{};
  std::unique_ptr<Digest> digest_;  ///< Null if any new time counts as a change.
};

}  // namespace mdpc::internal
