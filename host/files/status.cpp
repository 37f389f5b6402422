#include "host/files/status.hpp"

#include <dirent.h>
#include <linux/magic.h>
#include <sys/resource.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <memory>

#include "host/files/input_file.hpp"

namespace mdpc::internal {
namespace {

/// Zero if that cannot be told.
std::uint32_t file_system_of(const std::filesystem::path& path) {
  struct statfs system{};
  return statfs(path.c_str(), &system) == 0 ? static_cast<std::uint32_t>(system.f_type) : 0;
}

}  // namespace

bool FileStatus::shares_contents(const FileStatus& other) const {
  if (is_block_device() && other.is_block_device()) { return st_rdev == other.st_rdev; }
  return (is_regular() || is_pipe()) && is_same_file(other);
}

std::optional<FileStatus> status_of(int fd) {
  FileStatus status{};
  return fstat(fd, &status) == 0 ? std::optional{status} : std::nullopt;
}

std::optional<FileStatus> status_of(const std::filesystem::path& path) {
  FileStatus status{};
  return stat(path.c_str(), &status) == 0 ? std::optional{status} : std::nullopt;
}

std::optional<FileStatus> status_of_link(const std::filesystem::path& path) {
  FileStatus status{};
  return lstat(path.c_str(), &status) == 0 ? std::optional{status} : std::nullopt;
}

std::optional<FileStatus> status_of_input(const std::string& path) {
  return path == "-" ? status_of(STDIN_FILENO) : status_of(path);
}

bool file_exists(const std::filesystem::path& path) { return access(path.c_str(), F_OK) == 0; }

bool can_read_file(const std::filesystem::path& path) { return access(path.c_str(), R_OK) == 0; }

bool names_regular_file(const std::filesystem::path& path) {
  return status_of(path).value_or(FileStatus{}).is_regular();
}

bool names_directory(const std::filesystem::path& path) {
  return status_of(path).value_or(FileStatus{}).is_directory();
}

bool names_special_file(const std::filesystem::path& path) {
  const std::optional<FileStatus> status = status_of(path);
  return status && !status->is_regular() && !status->is_directory();
}

bool file_is_missing(const std::filesystem::path& path) { return !file_exists(path) && errno == ENOENT; }

bool is_in_memory(const std::filesystem::path& path) {
  const std::uint32_t kind = file_system_of(path);
  return kind == TMPFS_MAGIC || kind == RAMFS_MAGIC;
}

bool has_steady_times(const std::filesystem::path& path) {
  const std::uint32_t kind = file_system_of(path);
  return kind == EXT4_SUPER_MAGIC || kind == XFS_SUPER_MAGIC || kind == BTRFS_SUPER_MAGIC || kind == TMPFS_MAGIC;
}

bool may_round_times(const std::filesystem::path& path) {
  // Older kernel headers lack the numbers of exFAT, CIFS, SMB 2 and FUSE.
  constexpr std::array<std::uint32_t, 5> kinds{MSDOS_SUPER_MAGIC, 0x2011BAB0, 0xFF534D42, 0xFE534D42, 0x65735546};
  return std::ranges::count(kinds, file_system_of(path)) != 0;
}

std::optional<std::filesystem::path> real_path(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::path real = std::filesystem::canonical(path, error);
  errno = error.value();
  return error ? std::nullopt : std::optional{std::move(real)};
}

std::filesystem::path future_real_path(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::path real = std::filesystem::weakly_canonical(absolute_path(path), error);
  if (error) { real = absolute_path(path).lexically_normal(); }
  return real.has_filename() ? real : real.parent_path();
}

std::filesystem::path absolute_path(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::path whole = std::filesystem::absolute(path, error);
  if (error) { throw system_failure(input_name(path), "find", error.value()); }
  return whole;
}

std::filesystem::path from_working_directory(const std::filesystem::path& path) {
  return path.lexically_relative(absolute_path(".").lexically_normal());
}

std::optional<Error> for_each_name_in(const std::string& directory,
                                      const std::function<void(std::string_view)>& visit) {
  const std::unique_ptr<DIR, int (*)(DIR*)> stream{opendir(directory.c_str()), closedir};
  while (stream) {
    errno = 0;
    const dirent* const entry = readdir(stream.get());
    if (entry == nullptr) { break; }
    const std::string_view name = std::data(entry->d_name);
    if (name != "." && name != "..") { visit(name); }
  }
  const int code = errno;
  return code == 0 ? std::nullopt : std::optional{system_failure(input_name(directory), "read", code)};
}

bool lists_both(const std::string& directory, std::string_view a, std::string_view b) {
  int found = 0;
  const auto count = [&](std::string_view name) { found += name == a || name == b ? 1 : 0; };
  return for_each_name_in(directory, count).has_value() || found == 2;
}

std::uint64_t spare_descriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  std::uint64_t taken = 0;
  for_each_name_in("/proc/self/fd", [&](std::string_view /*name*/) { ++taken; });
  return std::max<std::uint64_t>(limit.rlim_cur, taken) - taken;
}

bool is_input_redirected() {
  const std::optional<FileStatus> status = status_of(STDIN_FILENO);
  return status && !S_ISCHR(status->st_mode);
}

bool is_standard_output(const FileStatus& file) {
  return file.shares_contents(status_of(STDOUT_FILENO).value_or(FileStatus{}));
}

bool is_between_pipes() {
  const auto is_pipe = [](int fd) { return status_of(fd).value_or(FileStatus{}).is_pipe(); };
  return is_pipe(STDIN_FILENO) && is_pipe(STDOUT_FILENO);
}

}  // namespace mdpc::internal
