// The files that a run will work on. They are all listed first, since the work changes their directories.
#pragma once

#include <deque>
#include <memory>
#include <memory_resource>

#include "host/files/input_file.hpp"

namespace mdpc::internal::cli {

inline constexpr std::string_view file_suffix = ".mdpc";

/// An argument, or something that was found in a directory that is one.
struct ListedFile {
  std::size_t index = 0;
  std::size_t argument = 0;  ///< The index of that argument.
  std::string path;
  std::string way;  ///< From that directory to here. It is empty for an argument.
  bool is_directory = false;
  std::optional<std::uint64_t> size;  ///< Of a plain file, when it was listed.

  bool was_named() const { return index == argument; }

  /// A link is followed only if it was named.
  std::unique_ptr<InputFile> open() const;
};

/// An entry takes 32 bytes and its own name, so that a large tree fits in little memory.
class FileList {
 public:
  /// Says whether to list a plain file, or to enter a directory. It hears of links and special files too, which are
  /// never listed.
  using Choose = std::function<bool(const ListedFile& found, const FileStatus& status)>;

  /// Whatever it is, and even if it is missing. "-" is standard input.
  void add_named(const std::string& path);

  /// The directory, and then what it holds, by name and depth first. It reports a directory that it cannot read.
  void add_tree(const std::string& directory, const Choose& choose);

  std::size_t size() const { return entries_.size(); }
  ListedFile operator[](std::size_t index) const;

  /// The index after the last entry within a directory.
  std::size_t end_of(const ListedFile& directory) const;

  /// Without the directories. The bytes are unknown if some input is a stream.
  std::size_t files() const { return files_; }
  std::optional<std::uint64_t> bytes() const { return has_stream_ ? std::nullopt : std::optional{bytes_}; }

  /// Not 0 if a directory could not be read.
  int status() const { return status_; }

 private:
  struct Entry {
    std::string_view name;
    std::uint64_t size;
    std::uint32_t parent;  ///< An argument is its own.
    bool is_directory;
    bool is_plain;
  };

  std::string_view keep(std::string_view name);
  void add(std::string_view name, std::size_t parent, const std::optional<FileStatus>& status, bool is_directory);
  void add_contents(const ListedFile& directory, const Choose& choose);

  std::pmr::monotonic_buffer_resource names_;
  std::deque<Entry> entries_;
  std::size_t files_ = 0;
  std::uint64_t bytes_ = 0;
  bool has_stream_ = false;
  int status_ = 0;
};

/// Whether an argument is to be searched.
inline bool names_tree(const std::string& argument) { return argument != "-" && names_directory(argument); }

/// `name` within `directory`. Either may be empty.
std::string joined(std::string_view directory, std::string_view name);

/// Whether a path is `directory` or lies under it. Both are real paths.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& directory);

}  // namespace mdpc::internal::cli
