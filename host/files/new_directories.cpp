#include "host/files/new_directories.hpp"

#include "host/files/shared_sync.hpp"
#include "host/text.hpp"

namespace mdpc::internal {

void refuse_other_than_directory(const std::filesystem::path& path) {
  if (status_of_link(path) && !names_directory(path)) {
    throw Error{Reason::io, "it should be a directory, but something else has that name; move that away",
                printable(path.string())};
  }
}

void NewDirectories::make(const std::filesystem::path& path, mode_t mode) {
  if (names_directory(path)) { return; }
  const std::filesystem::path above = path.has_parent_path() ? path.parent_path() : ".";
  if (above != path && file_is_missing(above)) { make(above, mode); }
  const std::string name = printable(path.string());
  if (mkdir(path.c_str(), mode) != 0) {
    if (errno != EEXIST) { throw system_failure(name, "create"); }
    return refuse_other_than_directory(path);
  }

  Descriptor parent = open_at(AT_FDCWD, above.c_str(), O_RDONLY | O_DIRECTORY);
  const std::optional<FileStatus> status = status_of(parent.get());
  if (!status) { return; }  // It may be written but not read.
  if (can_sync_as_whole(parent.get())) {
    unsynced_.try_emplace(status->st_dev, std::pair{std::move(parent), name});
  } else if (!sync_to_disk(parent.get())) {
    throw system_failure(name, "create");
  }
}

void NewDirectories::sync() const {
  for (const auto& [device, directory] : unsynced_) {
    if (syncfs(directory.first.get()) != 0) { throw system_failure(directory.second, "sync"); }
  }
}

}  // namespace mdpc::internal
