// What the file system says about names and open files. Nothing here changes a file.
#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <functional>
#include <optional>

#include "host/error.hpp"

namespace mdpc::internal {

static_assert(sizeof(off_t) == 8, "files over 2 GiB need _FILE_OFFSET_BITS=64");

struct FileStatus : ::stat {
  bool is_regular() const { return S_ISREG(st_mode); }
  bool is_directory() const { return S_ISDIR(st_mode); }
  bool is_block_device() const { return S_ISBLK(st_mode); }
  bool is_link() const { return S_ISLNK(st_mode); }
  bool is_pipe() const { return S_ISFIFO(st_mode); }
  bool others_can_read() const { return (st_mode & (S_IRGRP | S_IROTH)) != 0; }
  mode_t permissions() const { return st_mode & 07777; }
  std::uint64_t size() const { return static_cast<std::uint64_t>(st_size); }

  std::pair<time_t, long> modified() const { return {st_mtim.tv_sec, st_mtim.tv_nsec}; }
  std::pair<time_t, long> changed() const { return {st_ctim.tv_sec, st_ctim.tv_nsec}; }  ///< No program can set this.

  bool is_same_file(const FileStatus& other) const { return st_dev == other.st_dev && st_ino == other.st_ino; }

  /// Whether writing to one would change what is read from the other. Terminals, sockets and /dev/null never do.
  bool shares_contents(const FileStatus& other) const;
};

/// Each gives nothing, with errno set, if the file cannot be examined.
std::optional<FileStatus> status_of(int fd);
std::optional<FileStatus> status_of(const std::filesystem::path& path);
std::optional<FileStatus> status_of_link(const std::filesystem::path& path);  ///< A link at the end is not followed.
std::optional<FileStatus> status_of_input(const std::string& path);           ///< "-" is standard input.

/// These follow links, and are false for a path that cannot be examined.
bool file_exists(const std::filesystem::path& path);
bool can_read_file(const std::filesystem::path& path);
bool names_regular_file(const std::filesystem::path& path);
bool names_directory(const std::filesystem::path& path);
bool names_special_file(const std::filesystem::path& path);  ///< A device, a FIFO or a socket.

/// True only if the system says that there is no such file, and not if it merely refuses to look.
bool file_is_missing(const std::filesystem::path& path);

/// Whether the path is on one of the common local file systems, where a file's times move only when it is changed.
bool has_steady_times(const std::filesystem::path& path);

/// Whether it is on FAT, exFAT, SMB or FUSE, which may round a time, and keep no true time of the last change.
bool may_round_times(const std::filesystem::path& path);

bool is_in_memory(const std::filesystem::path& path);  ///< On tmpfs or ramfs.

/// The absolute path without links. Nothing, with errno set, if there is none.
std::optional<std::filesystem::path> real_path(const std::filesystem::path& path);

/// The same as far as the path exists, with the rest as it is.
std::filesystem::path future_real_path(const std::filesystem::path& path);

/// The absolute path, with its links as they are.
std::filesystem::path absolute_path(const std::filesystem::path& path);

/// The way to an absolute path from the working directory, which may be open where the way from the root is not.
std::filesystem::path from_working_directory(const std::filesystem::path& path);

/// In no order. Returns the reason why there may be more names, if there is one.
std::optional<Error> for_each_name_in(const std::string& directory, const std::function<void(std::string_view)>& visit);

/// A file system that ignores case answers to many names for a file, but lists only one.
bool lists_both(const std::string& directory, std::string_view a, std::string_view b);

/// How many more files this process may open.
std::uint64_t spare_descriptors();

/// Whether standard input is a pipe, a socket or a file, rather than a terminal or /dev/null.
bool is_input_redirected();

/// Whether what is written to standard output goes into this file.
bool is_standard_output(const FileStatus& file);

/// Whether standard input and standard output are both pipes.
bool is_between_pipes();

}  // namespace mdpc::internal
