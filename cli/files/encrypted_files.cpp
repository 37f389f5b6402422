#include "cli/files/encrypted_files.hpp"

#include "cli/files/file_kinds.hpp"

namespace mdpc::internal::cli {

EncryptedFiles::EncryptedFiles(Session& session, std::span<const std::string> arguments, Use use)
    : session_{session}, use_{use} {
  std::vector<const std::string*> wanted;
  for (const std::string& path : arguments) {
    const std::optional<std::filesystem::path> real = path == "-" ? std::nullopt : real_path(path);
    const bool is_repeat = real && !named_.insert(*real).second;
    if (!is_repeat || (use == Use::read && !names_tree(path))) { wanted.push_back(&path); }
  }
  for (const std::string* path : wanted) { names_tree(*path) ? add_tree(*path) : list_.add_named(*path); }
}

void EncryptedFiles::add_tree(const std::string& directory) {
  const std::filesystem::path real = future_real_path(directory);
  bool has_found = false;
  const std::size_t before = list_.files();
  list_.add_tree(directory, [&](const ListedFile& found, const FileStatus& status) {
    const bool has_own_turn = named_.contains(real / found.way);
    has_found = has_found || has_own_turn;
    return !has_own_turn && takes(found, status);
  });
  if (has_found || list_.files() != before) { return; }
  if (use_ == Use::read) { status_ = static_cast<int>(Failure::io); }
  (use_ == Use::read ? report_error : report_warning)(input_name(directory) + ": no encrypted file was found in it");
}

bool EncryptedFiles::takes(const ListedFile& found, const FileStatus& status) const {
  if (status.is_directory()) { return !is_git_directory(found.path); }
  if (!status.is_regular()) {
    if (use_ == Use::read) {
      passes_over_link_or_special(found, status);
    } else if (status.is_link() && hides_ciphertext(found.path)) {
      report_warning(input_name(found.path) + ": this symbolic link was not followed; name it, if it should be");
    }
    return false;
  }
  if (!looks_encrypted(found.path) || passes_over_temporary(found)) { return false; }
  guard_from_listing(session_, found, status);
  return true;
}

/// Whether it may lead to one that is not listed anyway.
bool EncryptedFiles::hides_ciphertext(const std::string& link) const {
  const std::optional<std::filesystem::path> real = real_path(link);
  if (!real) { return false; }
  for (std::filesystem::path above = *real;; above = above.parent_path()) {
    if (named_.contains(above)) { return false; }
    if (!above.has_relative_path() || is_git_directory(above)) { break; }
  }
  return names_directory(*real) || (names_regular_file(*real) && looks_encrypted(*real));
}

}  // namespace mdpc::internal::cli
