// The directories that a run makes for its outputs.
#pragma once

#include <filesystem>
#include <map>

#include "host/files/descriptor.hpp"

namespace mdpc::internal {

/// Throws if the name is taken, but leads to no directory.
void refuse_other_than_directory(const std::filesystem::path& path);

/// A file is only as safe from a power cut as the directories on the way to it.
class NewDirectories {
 public:
  /// Makes the directory, and any above it, unless it is there. The umask applies.
  void make(const std::filesystem::path& path, mode_t mode);

  /// Sees that all are on the disk.
  void sync() const;

 private:
  std::map<dev_t, std::pair<Descriptor, std::string>> unsynced_;  ///< A directory on each file system, and its name.
};

}  // namespace mdpc::internal
