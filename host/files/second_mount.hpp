// One file can have two device and inode numbers: through bindfs or an overlay, or by letter case on FAT.
#pragma once

#include <array>

#include "host/files/status.hpp"

namespace mdpc::internal {

class PlacedFile {
 public:
  /// Links are followed, even those in /proc/self/fd.
  PlacedFile(const std::filesystem::path& path, const FileStatus& status);

  /// Whether writing to this file would change the other. If their numbers differ but they look alike, it tells a copy
  /// from the file itself by a temporary name that it makes beside this one. docs/safety.md says what that misses.
  bool is_view_of(const PlacedFile& other) const;

  /// Two files of which one is a view of the other have one of these in common.
  std::array<std::size_t, 2> hashes() const;

 private:
  FileStatus status_;
  std::string path_;           ///< Empty unless it is a plain file with a name.
  std::size_t name_hash_ = 0;  ///< The same for names that differ only in case or in Unicode's form.
};

}  // namespace mdpc::internal
