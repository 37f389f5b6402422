#include "cli/files/file_kinds.hpp"

#include "formats/armor/foreign.hpp"
#include "formats/armor/label.hpp"
#include "formats/armor/skim.hpp"
#include "formats/file_magic.hpp"
#include "host/streams/lookahead.hpp"

namespace mdpc::internal::cli {

bool has_file_suffix(const std::string& path) { return std::filesystem::path{path}.extension() == file_suffix; }

bool starts_encrypted(const std::string& path) {
  try {
    InputFile file{open_plain_file(path), {}};
    SecretBytes start(64);
    start.resize(file.glimpse(start));
    const auto begins = [&](Label label) {
      return text_of(start).starts_with(
          fmt::format("-----BEGIN {}-----", label_texts.at(static_cast<std::size_t>(label))));
    };
    return has_file_magic(start) || begins(Label::encrypted_file) || begins(Label::raw_message);
  } catch (const Error&) { return false; }
}

bool looks_encrypted(const std::string& path) {
  if (has_file_suffix(path)) { return true; }
  try {
    InputFile file{path};
    Lookahead input{file};
    const std::optional<Error> flaw = identify_foreign(input.peek(256));
    if (flaw && (flaw->reason() == Reason::damaged_header || flaw->reason() == Reason::saved_as_text)) { return true; }
    return has_file_magic(input.peek(256)) || holds_ciphertext(input);
  } catch (const Error& error) { return error.failure() == Failure::io; }
}

bool is_git_directory(const std::string& path) {
  return std::filesystem::path{path}.filename() == ".git" && !file_exists(joined(path, "HEAD.mdpc")) &&
         !file_exists(joined(path, "config.mdpc"));
}

bool passes_over_link_or_special(const ListedFile& found, const FileStatus& status) {
  if (status.is_regular() || status.is_directory()) { return false; }
  report_warning(input_name(found.path) +
                 (status.is_link() ? ": this symbolic link was not followed" : ": this special file was passed over"));
  return true;
}

bool passes_over_temporary(const ListedFile& found) {
  if (!is_temporary_name(std::filesystem::path{found.path}.filename().native())) { return false; }
  report_warning(input_name(found.path) + ": this temporary file was passed over; if no mdpc is writing it, delete it");
  return true;
}

void guard_from_listing(Session& session, const ListedFile& found, const FileStatus& status) {
  if (status.size() != 0 && is_standard_output(status)) { session.will_read(found.path, "an input"); }
}

}  // namespace mdpc::internal::cli
