// Writing to whatever a path leads to. Whether that is allowed is for the caller to decide.
#pragma once

#include "host/files/staged_file.hpp"
#include "host/files/status.hpp"
#include "host/streams/stream.hpp"

namespace mdpc::internal {

/// Where a path leads once the links at its end are followed: to a name in a directory, which need not exist, or, like
/// /dev/stdout and /dev/fd/63, to a descriptor that this process has inherited.
struct Destination {
  /// "-" is standard output. Refuses a directory.
  explicit Destination(const std::string& given);

  /// Whether it is an inherited descriptor whose writes go after all that its file holds.
  bool appends() const;

  /// The absolute path, without links, that a file written to it will have. Empty if it would be written in place.
  const std::filesystem::path& place() const;

  std::string given_path;
  std::string name;  ///< For messages.
  std::filesystem::path path;
  std::optional<int> descriptor;
  std::optional<FileStatus> existing;

 private:
  mutable std::optional<std::filesystem::path> place_;  ///< Finding it takes a system call for each part of the path.
};

/// Gives an existing output another mode, if its file system keeps modes and lets us.
void change_mode(const Destination& file, mode_t mode);

/// Standard output, a device or a FIFO is written in place. Any other output is a StagedFile.
class OutputFile final : public Sink {
 public:
  /// The mode of a staged file: 0600, or else that of the file it replaces, or what the umask leaves.
  enum class Readers : std::uint8_t { owner, as_usual };

  /// Nothing has been changed when it throws.
  OutputFile(const Destination& to, Readers readers, bool replace);

  const std::string& name() const { return name_; }
  bool is_terminal() const;
  bool is_in_place() const { return !staged_; }

  /// Whether it is a pipe or a socket whose other end has been closed, so that a write would end the process.
  bool has_lost_reader() const;

  /// The absolute path that a staged file will get. Empty for any other.
  const std::filesystem::path& place() const { return place_; }

  /// Gives mode 0600 to a plain file that is written in place. False if the output is a file that others can still
  /// read.
  [[nodiscard]] bool make_private();

  void write(ByteView bytes) override { write_gathered({&bytes, 1}); }
  void write_gathered(std::span<const ByteView> parts) override;

  /// Null if it is written in place.
  StagedFile* staged() { return staged_ ? &*staged_ : nullptr; }

  /// See StagedFile. Only after `commit` returns is the output known to be good.
  void prepare();
  void claim_name();
  void commit();
  bool has_moved_in() const { return staged_ && staged_->has_moved_in(); }

 private:
  void open_in_place(Descriptor file);

  std::string name_;
  std::filesystem::path place_;
  std::optional<StagedFile> staged_;
  Descriptor in_place_;
  FileStatus in_place_status_{};
};

}  // namespace mdpc::internal
