#include "cli/output.hpp"

#include "formats/armor/skim.hpp"
#include "formats/keys/key_file.hpp"
#include "host/files/input_file.hpp"

namespace mdpc::internal::cli {
namespace {

bool is_key_content(Content content) { return content == Content::secret_key || content == Content::public_key; }

void refuse_key_file(const std::filesystem::path& path, const FileStatus& status, const Destination& to) {
  if (!status.is_regular() || status.size() == 0) { return; }
  if (!can_read_file(path)) {
    if (to.descriptor) { return; }  // Someone with more rights opened it for us, as in `sudo -u nobody mdpc >> log`.
    throw Error{Reason::io, "it cannot be read, and so might be a key; remove it first, or choose another name",
                to.name};
  }
  InputFile existing{path};
  if (concerning(to.name, [&] { return keys_held_in(existing) != HeldKeys::none; })) {
    throw Error{Reason::io, "it holds a key, which is never overwritten, even with -f; choose another name", to.name};
  }
}

Destination allowed_destination(const FilesInUse& in_use, const std::string& path, Content content, bool force) {
  Destination to{path};
  if (!to.existing) { return to; }
  in_use.refuse_as_output(*to.existing, to.name);
  // Keys may join others at the end of a file, and only `keygen -f` stages one to replace another.
  const bool may_hold_key =
      is_key_content(content) ? to.appends() || !to.descriptor : to.appends() && content == Content::listing;
  if (!may_hold_key) { refuse_key_file(to.path, *to.existing, to); }
  const bool holds_data = to.existing->is_regular() || to.existing->is_block_device();
  if (holds_data && !to.descriptor && !force) { throw already_exists(to.name); }
  return to;
}

OutputFile::Readers readers_of(Content content) {
  const bool is_secret = content == Content::plaintext || content == Content::secret_key;
  return is_secret ? OutputFile::Readers::owner : OutputFile::Readers::as_usual;
}

}  // namespace

Output::Output(const FilesInUse& in_use, const std::string& path, Content content, bool force)
    : content_{content},
      to_{allowed_destination(in_use, path, content, force)},
      file_{to_, readers_of(content), force} {
  if (content == Content::binary_ciphertext && is_terminal()) {
    throw Error{Reason::usage, "binary ciphertext is not written to a terminal; use -o FILE, -a or a pipe"};
  }
  if (content == Content::secret_key) { file_.make_private(); }
}

/// A key may have taken the name while the output was being made.
void Output::refuse_new_key_file() const {
  const std::optional<FileStatus> now = is_key_content(content_) ? std::nullopt : status_of(file_.place());
  if (!now) { return; }
  const FileStatus before = to_.existing.value_or(FileStatus{});
  if (!now->shares_contents(before) || now->size() != before.size()) { refuse_key_file(file_.place(), *now, to_); }
}

void Output::commit() {
  if (is_staged()) {
    file_.prepare();
    file_.claim_name();
    refuse_new_key_file();
  }
  file_.commit();
}

}  // namespace mdpc::internal::cli
