#include "host/files/second_mount.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <tuple>

#include "host/files/temporary_name.hpp"
#include "host/text.hpp"

namespace mdpc::internal {
namespace {

/// Some mounts keep the inode number, and the rest may then be stale in a cache. FAT counts time in steps of two
/// seconds.
bool look_alike(const FileStatus& a, const FileStatus& b) {
  return a.st_ino == b.st_ino || (a.size() == b.size() && std::abs(a.st_mtim.tv_sec - b.st_mtim.tv_sec) <= 2);
}

/// Whether what is made in one directory shows in the other. Nothing if the first cannot be written.
std::optional<bool> shows_through(const std::filesystem::path& written, const std::filesystem::path& other) {
  const Descriptor directory = open_at(AT_FDCWD, written.c_str(), O_PATH | O_DIRECTORY);
  Descriptor file;
  TemporaryName probe{directory, file};
  if (!probe.create_file("probe")) { return std::nullopt; }
  std::ignore = write(file.get(), "\n", 1);  // rclone is in no hurry to store an empty file.
  file.close();
  return file_exists(other / probe.get());
}

}  // namespace

PlacedFile::PlacedFile(const std::filesystem::path& path, const FileStatus& status) : status_{status} {
  const std::optional<std::filesystem::path> real = status.is_regular() ? real_path(path) : std::nullopt;
  if (!real) { return; }
  path_ = *real;
  name_hash_ = std::hash<std::string>{}(case_folded(real->filename()));
}

std::array<std::size_t, 2> PlacedFile::hashes() const {
  const auto number = static_cast<std::size_t>(status_.is_block_device() ? status_.st_rdev : status_.st_ino);
  return {number, path_.empty() ? number : name_hash_};
}

bool PlacedFile::is_view_of(const PlacedFile& other) const {
  if (status_.shares_contents(other.status_)) { return true; }
  if (path_.empty() || other.path_.empty() || name_hash_ != other.name_hash_ || !look_alike(status_, other.status_)) {
    return false;
  }
  const std::filesystem::path written = path_;
  const std::filesystem::path read = other.path_;
  const std::filesystem::path directory = written.parent_path();
  if (written.filename() != read.filename() &&
      (!file_exists(directory / read.filename()) ||
       lists_both(directory, written.filename().native(), read.filename().native()))) {
    return false;
  }
  return shows_through(directory, read.parent_path()).value_or(status_.st_ino == other.status_.st_ino);
}

}  // namespace mdpc::internal
