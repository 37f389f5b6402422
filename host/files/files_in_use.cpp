#include "host/files/files_in_use.hpp"

#include <set>

namespace mdpc::internal {
namespace {

/// A pipe is used up by whoever reads it first, under any name, such as /dev/stdin.
bool is_pipe_on_standard_input(const FileStatus& status) {
  return status.is_pipe() && status.shares_contents(status_of_input("-").value_or(FileStatus{}));
}

}  // namespace

void FilesInUse::will_read(const std::string& path, const char* role) {
  const std::optional<FileStatus> status = status_of_input(path);
  if (path == "-" || (status && is_pipe_on_standard_input(*status))) {
    if (standard_input_role_ != nullptr) {
      throw Error{Reason::usage, fmt::format("standard input cannot be both {} and {}; name a file for one of them",
                                             standard_input_role_, role)};
    }
    standard_input_role_ = role;
  }
  if (!status) { return; }
  files_.emplace_back(PlacedFile{path == "-" ? "/proc/self/fd/0" : path, *status}, role);
  for (const std::size_t hash : files_.back().first.hashes()) { by_hash_.emplace(hash, files_.size() - 1); }
}

void FilesInUse::refuse_as_output(const PlacedFile& output, const std::string& name) const {
  std::set<std::size_t> suspects;
  for (const std::size_t hash : output.hashes()) {
    for (auto [at, end] = by_hash_.equal_range(hash); at != end; ++at) { suspects.insert(at->second); }
  }
  for (const std::size_t index : suspects) {
    const auto& [file, role] = files_[index];
    if (output.is_view_of(file)) {
      throw Error{Reason::io, fmt::format("it is also {}, and is never overwritten; write elsewhere", role), name};
    }
  }
}

}  // namespace mdpc::internal
