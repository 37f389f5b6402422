// Where a command's result goes, under the rules that keep users from losing files (docs/safety.md).
#pragma once

#include "cli/terminal_text.hpp"
#include "formats/armor/skim.hpp"
#include "host/files/files_in_use.hpp"
#include "host/files/output_file.hpp"

namespace mdpc::internal::cli {

enum class Content : std::uint8_t { plaintext, binary_ciphertext, armored_ciphertext, secret_key, public_key, listing };

/// Nothing if it cannot be read. `name` is for errors.
std::optional<HeldKeys> keys_in_file(const std::filesystem::path& path, const FileStatus& status,
                                     const std::string& name);

/// For a secret key that others will be able to read.
void warn_of_open_mode(const std::string& name);

/// Refuses an existing file without `force`, a file in use, and a key that would be overwritten.
Destination allowed_destination(const FilesInUse& in_use, Destination to, Content content, bool force);

class Output final : public Sink {
 public:
  /// Refuses all that, and a terminal for binary ciphertext. Nothing has been changed when it throws.
  Output(const FilesInUse& in_use, Destination to, Content content, bool force);

  const std::string& name() const { return file_.name(); }
  bool is_terminal() const { return file_.is_terminal(); }
  const Destination& destination() const { return to_; }
  bool is_staged() const { return !file_.is_in_place(); }
  const std::filesystem::path& place() const { return file_.place(); }
  bool replaces_data() const { return is_staged() && to_.existing && to_.existing->size() != 0; }
  bool has_place_of(const Output& other) const {
    return !file_.place().empty() && file_.place() == other.file_.place();
  }

  /// A terminal otherwise gets plaintext only as far as TerminalText lets it pass.
  void allow_binary() { text_.reset(); }

  /// It then replaces only the file that it has seen, as it was.
  void keep_changes() { keeps_changes_ = true; }

  /// Null if it is written in place.
  StagedFile* staged() { return file_.staged(); }

  void write(ByteView bytes) override { write_gathered({&bytes, 1}); }
  void write_gathered(std::span<const ByteView> parts) override {
    text_ ? text_->write_gathered(parts) : file_.write_gathered(parts);
  }

  /// See StagedFile. Only after `commit` returns is the output known to be good.
  void prepare() { file_.prepare(); }
  void commit();
  bool has_moved_in() const { return file_.has_moved_in(); }

 private:
  void refuse_newcomer() const;

  Content content_;
  Destination to_;
  OutputFile file_;
  bool follows_key_;
  bool keeps_changes_ = false;
  std::optional<TerminalText> text_;
};

}  // namespace mdpc::internal::cli
