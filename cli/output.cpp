#include "cli/output.hpp"

#include "cli/report.hpp"
#include "formats/armor/text.hpp"
#include "host/files/input_file.hpp"

namespace mdpc::internal::cli {
namespace {

bool is_key_content(Content content) { return content == Content::secret_key || content == Content::public_key; }

void refuse_key_file(const std::filesystem::path& path, const FileStatus& status, const Destination& to) {
  const std::optional<HeldKeys> held = keys_in_file(path, status, to.name);
  if (!held) {
    if (to.descriptor) { return; }  // Someone with more rights opened it for us, as in `sudo -u nobody mdpc >> log`.
    throw Error{Reason::io, "it cannot be read, and so might be a key; remove it first, or choose another name",
                to.name};
  }
  if (held == HeldKeys::secret || held == HeldKeys::public_keys ||
      (held == HeldKeys::quoted && path.extension() == ".pub")) {
    throw Error{Reason::io, "it holds a key, which is never overwritten, even with -f; choose another name", to.name};
  }
}

/// Whether other data would follow a key that is in use as one. Its reader gives up after a mebibyte of that.
bool appends_to_key(const Destination& to, Content content) {
  if (is_key_content(content) || !to.appends() || to.existing->size() > Text::max_ignored_bytes) { return false; }
  const HeldKeys held = keys_in_file(to.path, *to.existing, to.name).value_or(HeldKeys::none);
  return held == HeldKeys::secret || (held != HeldKeys::none && real_path(to.path).value_or("").extension() == ".pub");
}

OutputFile::Readers readers_of(Content content) {
  const bool is_secret = content == Content::plaintext || content == Content::secret_key;
  return is_secret ? OutputFile::Readers::owner : OutputFile::Readers::as_usual;
}

}  // namespace

std::optional<HeldKeys> keys_in_file(const std::filesystem::path& path, const FileStatus& status,
                                     const std::string& name) {
  if (!status.is_regular() || status.size() == 0) { return HeldKeys::none; }
  if (!can_read_file(path)) { return std::nullopt; }
  InputFile file{path};
  return concerning(name, [&] { return keys_held_in(file); });
}

void warn_of_open_mode(const std::string& name) {
  report_warning(name +
                 ": its file system cannot keep mode 600, so others may read this secret key; keep it elsewhere");
}

Destination allowed_destination(const FilesInUse& in_use, Destination to, Content content, bool force) {
  if (!to.existing) { return to; }
  in_use.refuse_as_output({to.path, *to.existing}, to.name);
  // Appending overwrites nothing, and only `keygen -f` stages a key to replace another.
  if (!to.appends() && (!is_key_content(content) || to.descriptor)) { refuse_key_file(to.path, *to.existing, to); }
  const bool holds_data = to.existing->is_regular() || to.existing->is_block_device();
  if (holds_data && !to.descriptor && !force) { throw already_exists(to.name); }
  return to;
}

Output::Output(const FilesInUse& in_use, Destination to, Content content, bool force)
    : content_{content},
      to_{allowed_destination(in_use, std::move(to), content, force)},
      file_{to_, readers_of(content), force},
      follows_key_{appends_to_key(to_, content)} {
  if (content == Content::binary_ciphertext && follows_key_) {
    throw Error{Reason::io, "it holds a key, which is never overwritten or buried in binary data; choose another name",
                name()};
  }
  if (content == Content::binary_ciphertext && is_terminal()) {
    throw Error{Reason::usage, "binary ciphertext is not written to a terminal; use -o FILE, -a or a pipe"};
  }
  if (content == Content::secret_key && !file_.make_private()) { warn_of_open_mode(name()); }
  if (content == Content::plaintext && is_terminal()) { text_.emplace(file_); }
}

/// A key, or someone's new work, may have taken the name while the output was being made.
void Output::refuse_newcomer() const {
  const std::optional<FileStatus> now = is_key_content(content_) ? std::nullopt : status_of(file_.place());
  if (!now) { return; }
  const FileStatus before = to_.existing.value_or(FileStatus{});
  const bool is_other = !now->shares_contents(before) || now->size() != before.size();
  if (is_other) { refuse_key_file(file_.place(), *now, to_); }
  if (keeps_changes_ && (is_other || now->modified() != before.modified())) {
    throw Error{Reason::changed_meanwhile, "another program changed it meanwhile, so it was left alone", name()};
  }
}

void Output::commit() {
  if (text_) { text_->finish(); }
  if (follows_key_ && status_of(to_.path).value_or(FileStatus{}).size() > Text::max_ignored_bytes) {
    report_warning(
        fmt::format("{}: its key cannot be read with over 1 MiB after it; `head -c {}` copies the file as it was",
                    name(), to_.existing->size()));
  }
  if (is_staged()) {
    file_.prepare();
    file_.claim_name();
    refuse_newcomer();
  }
  file_.commit();
}

}  // namespace mdpc::internal::cli
