#include "cli/files/file_list.hpp"

#include "cli/report.hpp"

namespace mdpc::internal::cli {

std::string joined(std::string_view directory, std::string_view name) {
  std::string path{directory};
  if (!path.empty() && !path.ends_with('/') && !name.empty()) { path += '/'; }
  return path.append(name);
}

bool lies_in(const std::filesystem::path& path, const std::filesystem::path& directory) {
  return std::ranges::mismatch(directory, path).in1 == directory.end();
}

std::unique_ptr<InputFile> ListedFile::open() const {
  return was_named() ? std::make_unique<InputFile>(path)
                     : std::make_unique<InputFile>(open_plain_file(path), input_name(path));
}

std::string_view FileList::keep(std::string_view name) {
  char* const copy = std::pmr::polymorphic_allocator<char>{&names_}.allocate(name.size() + 1);
  return {copy, name.copy(copy, name.size())};
}

void FileList::add(std::string_view name, std::size_t parent, const std::optional<FileStatus>& status,
                   bool is_directory) {
  const bool is_plain = status && status->is_regular();
  entries_.push_back({name, is_plain ? status->size() : 0, static_cast<std::uint32_t>(parent), is_directory, is_plain});
  if (is_directory) { return; }
  ++files_;
  bytes_ += entries_.back().size;
  has_stream_ = has_stream_ || (status && !is_plain);
}

void FileList::add_named(const std::string& path) { add(keep(path), size(), status_of_input(path), false); }

void FileList::add_tree(const std::string& directory, const Choose& choose) {
  add(keep(directory), size(), std::nullopt, true);
  add_contents((*this)[size() - 1], choose);
}

void FileList::add_contents(const ListedFile& directory, const Choose& choose) {
  std::vector<std::string_view> names;
  if (const auto failure =
          for_each_name_in(directory.path, [&](std::string_view name) { names.push_back(keep(name)); })) {
    report_error(failure->what());
    status_ = static_cast<int>(Failure::io);
  }
  std::ranges::sort(names);
  for (const std::string_view name : names) {
    ListedFile found{size(), directory.argument, joined(directory.path, name), joined(directory.way, name), false, {}};
    // One that cannot be examined is listed, so that its failure is heard of.
    const std::optional<FileStatus> status = status_of_link(found.path);
    if (!status && file_is_missing(found.path)) { continue; }
    if (status && !(choose(found, *status) && (status->is_regular() || status->is_directory()))) { continue; }
    found.is_directory = status && status->is_directory();
    add(name, directory.index, status, found.is_directory);
    if (found.is_directory) { add_contents(found, choose); }
  }
}

ListedFile FileList::operator[](std::size_t index) const {
  const Entry& entry = entries_[index];
  ListedFile file{index, index, {}, {}, entry.is_directory, entry.is_plain ? std::optional{entry.size} : std::nullopt};
  for (; entries_[file.argument].parent != file.argument; file.argument = entries_[file.argument].parent) {
    file.way = joined(entries_[file.argument].name, file.way);
  }
  file.path = joined(entries_[file.argument].name, file.way);
  return file;
}

std::size_t FileList::end_of(const ListedFile& directory) const {
  std::size_t end = directory.index + 1;
  while (end < size() && entries_[end].parent >= directory.index && entries_[end].parent != end) { ++end; }
  return end;
}

}  // namespace mdpc::internal::cli
