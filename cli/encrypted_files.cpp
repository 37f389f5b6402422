#include "cli/encrypted_files.hpp"

#include "cli/inputs_to_outputs.hpp"
#include "formats/armor/foreign.hpp"
#include "formats/armor/skim.hpp"
#include "formats/file_magic.hpp"
#include "host/streams/lookahead.hpp"

namespace mdpc::internal::cli {

namespace {

/// By its name or its contents. One that cannot be read is taken too, so that its failure is heard of.
bool looks_encrypted(const std::filesystem::path& path) {
  if (path.extension() == file_suffix) { return true; }
  try {
    InputFile file{path};
    Lookahead input{file};
    const std::optional<Error> flaw = identify_foreign(input.peek(256));
    if (flaw && (flaw->reason() == Reason::damaged_header || flaw->reason() == Reason::saved_as_text)) { return true; }
    return has_file_magic(input.peek(256)) || holds_ciphertext(input);
  } catch (const Error& error) { return error.failure() == Failure::io; }
}

}  // namespace

EncryptedFiles::EncryptedFiles(std::span<const std::string> arguments) {
  for (const std::string& path : arguments) {
    const std::size_t before = found_;
    if (names_directory(path)) {
      add_tree(path);
    } else {
      add_file(path);
    }
    if (found_ == before) { report_warning(input_name(path) + ": no encrypted file was found in it"); }
  }
  warn_of_links();
}

void EncryptedFiles::add_file(const std::string& path) {
  ++found_;
  const std::optional<std::filesystem::path> real = real_path(path);
  if (!real || seen_.insert(*real).second) { paths_.push_back(path); }
}

/// Symbolic links are not followed: they could lead out of the tree. Nor is git's own directory entered: it names each
/// file by its hash, so a change there would destroy the history.
void EncryptedFiles::add_tree(const std::filesystem::path& directory) {
  seen_.insert(real_path(directory).value_or(directory));
  const DirectoryListing listing = list_directory(directory);
  if (listing.failure) {
    report_error(listing.failure->what());
    status_ = static_cast<int>(Failure::io);
  }
  for (const std::filesystem::path& path : listing.entries) {
    const std::optional<FileStatus> entry = status_of_link(path);
    if (entry && entry->is_directory() && path.filename() != ".git") { add_tree(path); }
    if (entry && entry->is_link()) { links_.push_back(path); }
    if (entry && !(entry->is_regular() && looks_encrypted(path))) { continue; }
    if (path.filename().string().find(temporary_name_mark) == std::string::npos) {
      add_file(path);
    } else {
      report_warning(input_name(path) + ": this temporary file was passed over; if no mdpc is writing it, delete it");
    }
  }
}

void EncryptedFiles::warn_of_links() const {
  for (const std::filesystem::path& link : links_) {
    const std::optional<std::filesystem::path> real = real_path(link);
    if (!real || seen_.contains(*real)) { continue; }
    if (names_directory(*real) || (names_regular_file(*real) && looks_encrypted(*real))) {
      report_warning(input_name(link) + ": this symbolic link was not followed; name it, if it should be");
    }
  }
}

}  // namespace mdpc::internal::cli
