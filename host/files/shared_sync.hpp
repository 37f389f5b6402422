// One wait for the disk in place of one for each file.
#pragma once

#include <span>
#include <vector>

#include "host/files/staged_file.hpp"

namespace mdpc::internal {

/// Whether the path is on a file system whose syncfs is known to store all that an fsync of each file would.
bool can_sync_as_whole(int fd);

/// The order is that of a single file: contents to the disk, then the name, then the name to the disk. Make this,
/// commit each file, call `sync_names`, and `settle` each. A file for which sharing does not pay, or has failed, syncs
/// itself in those same calls, and so gets its own error.
class SharedSync {
 public:
  /// The files have been written to their ends, and must outlive this.
  explicit SharedSync(std::span<StagedFile* const> files);

  void sync_names();

  /// The last descriptors of the files that were replaced.
  std::vector<Descriptor> take_replaced();

 private:
  struct FileSystem {
    Descriptor handle;
    std::vector<StagedFile*> files;
  };

  std::vector<FileSystem> synced_;
};

}  // namespace mdpc::internal
