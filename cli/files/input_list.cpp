#include "cli/files/input_list.hpp"

#include "cli/files/file_kinds.hpp"
#include "keyring/folder_list.hpp"

namespace mdpc::internal::cli {
namespace {

bool is_folder_list(const std::string& path) { return std::filesystem::path{path}.filename() == folder_list_name; }

bool takes_to_encrypt_in_place(const std::string& path) {
  if (is_folder_list(path)) { return false; }
  if (!has_file_suffix(path)) { return !starts_encrypted(path); }
  if (!starts_encrypted(path) && !file_exists(std::filesystem::path{path}.replace_extension())) {
    report_warning(input_name(path) + ": it was passed over for its name, though it does not start as a ciphertext");
  }
  return false;
}

bool takes_to_decrypt(const FileOptions& options, const std::string& path) {
  if (has_file_suffix(path)) { return true; }
  if (options.output_dir && !is_folder_list(path)) {
    report_warning(input_name(path) + ": it was passed over, because its name does not end in .mdpc");
  }
  return false;
}

bool takes_input(const FileOptions& options, const ListedFile& found, const FileStatus& status) {
  if (passes_over_link_or_special(found, status)) { return false; }
  if (status.is_directory()) { return options.output_dir || !is_git_directory(found.path); }
  if (passes_over_temporary(found)) { return false; }
  if (options.decrypts()) { return takes_to_decrypt(options, found.path); }
  return options.output_dir || takes_to_encrypt_in_place(found.path);
}

}  // namespace

void list_inputs(Session& session, const FileOptions& options, FileList& list) {
  const auto choose = [&](const ListedFile& found, const FileStatus& status) {
    if (!takes_input(options, found, status)) { return false; }
    if (options.dry_run) { guard_from_listing(session, found, status); }
    return true;
  };
  for (const std::string& path : session.will_read_inputs(options.files)) {
    const std::size_t before = list.files();
    options.recursive&& names_tree(path) ? list.add_tree(path, choose) : list.add_named(path);
    if (options.decrypts() && list.files() == before) {
      report_warning(input_name(path) + ": no file whose name ends in .mdpc was found in it");
    }
  }
}

}  // namespace mdpc::internal::cli
