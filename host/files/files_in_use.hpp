// The files that a run reads, and so must not write.
#pragma once

#include <deque>
#include <unordered_map>

#include "host/files/second_mount.hpp"

namespace mdpc::internal {

class FilesInUse {
 public:
  /// Announces a file that will be read; "-" is standard input, which can have only one role. `role` completes "it is
  /// also ...". A path that cannot be examined is left to whoever opens it.
  void will_read(const std::string& path, const char* role);

  /// Throws if writing to this file would change one that was announced.
  void refuse_as_output(const PlacedFile& output, const std::string& name) const;

  bool has_standard_input() const { return standard_input_role_ != nullptr; }

 private:
  std::deque<std::pair<PlacedFile, const char*>> files_;
  std::unordered_multimap<std::size_t, std::size_t> by_hash_;  ///< Indices into `files_`.
  const char* standard_input_role_ = nullptr;
};

}  // namespace mdpc::internal
