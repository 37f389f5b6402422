// Frees the files that a batch has replaced, on threads of its own.
#pragma once

#include <optional>

#include "host/files/descriptor.hpp"
#include "host/workers.hpp"

namespace mdpc::internal {

/// A file's blocks are freed when its last name and descriptor have gone. Some file systems then wait for the disk, for
/// longer than it took to write the new file, but many such waits can go on at once.
class ReplacedFiles {
 public:
  /// Starts to close them, once those of the last call are closed.
  void free(std::vector<Descriptor> files);
  void wait();

 private:
  std::vector<Descriptor> files_;
  std::vector<std::future<void>> jobs_;
  std::optional<Workers> workers_;  ///< They use `files_`, and so must end before it.
};

}  // namespace mdpc::internal
