// Files for plaintext that another program must read. They lie in memory, and never on a disk, unless it is swapped.
#pragma once

#include <filesystem>

#include "core/base/bytes.hpp"
#include "host/process.hpp"

namespace mdpc::internal {

/// One without a name, to be read from its start.
Descriptor file_in_memory(ByteView contents);

/// A new directory for its owner alone. It is gone with all that it holds when this object is, or when a signal ends
/// the process.
class DirectoryInMemory {
 public:
  /// Under the first of $XDG_RUNTIME_DIR, /dev/shm, $TMPDIR and /tmp that is in memory, and that we may write to.
  /// Without any, the Error has Reason::no_place_in_memory.
  DirectoryInMemory();
  DirectoryInMemory(const DirectoryInMemory&) = delete;
  DirectoryInMemory& operator=(const DirectoryInMemory&) = delete;
  ~DirectoryInMemory();

  /// Writes a new file with mode 0600, and returns its path.
  std::filesystem::path add_file(const std::string& name, ByteView contents) const;

 private:
  bool create_under(const std::filesystem::path& parent);

  std::string path_;
  std::optional<UndoOnSignal> removal_;
};

}  // namespace mdpc::internal
