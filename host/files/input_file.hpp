// A file, a pipe or a device as a source.
#pragma once

#include <functional>

#include "host/files/descriptor.hpp"
#include "host/files/status.hpp"
#include "host/streams/stream.hpp"

namespace mdpc::internal {

/// How errors name a path that a user gave, where "-" is standard input.
std::string input_name(const std::string& path);

/// For a name that was a plain file a moment ago. It follows no link, and waits for no FIFO, that has taken its place.
Descriptor open_plain_file(const std::string& path);

class InputFile final : public Source {
 public:
  /// Opens `path`, or takes standard input for "-". Refuses a directory.
  explicit InputFile(const std::string& path);
  InputFile(Descriptor file, std::string name);

  const std::string& name() const { return name_; }
  const FileStatus& status() const { return status_; }
  bool is_terminal() const;
  int descriptor() const { return file_.get(); }

  /// Of those that were read or jumped over.
  std::uint64_t bytes_taken() const { return bytes_taken_; }

  /// Copies some of the next bytes of a plain file or a pipe, without taking them. It waits only a moment for a pipe.
  std::size_t glimpse(Bytes out);

  /// From now on, `change` tells whether a plain file has been written to: it "shrank", "grew" or "changed".
  void watch_for_changes();
  std::optional<std::string_view> change() const;

  /// For a plain file that was opened by its name.
  void rewind();

  /// Has `observer` told of the bytes that are read or jumped over.
  void observe(std::function<void(std::uint64_t)> observer) { observer_ = std::move(observer); }

  std::size_t read(Bytes out) override { return read_scattered({&out, 1}); }
  std::size_t read_scattered(std::span<const Bytes> parts) override;
  std::optional<std::uint64_t> bytes_left() override;
  void jump(std::uint64_t count) override;
  bool ready() override;
  void interrupt() override;

 private:
  bool poll_input(int milliseconds);
  void count_taken(std::uint64_t bytes);

  std::string name_;
  Descriptor file_;
  FileStatus status_{};
  Descriptor interruption_;  ///< Only for inputs that can keep a reader waiting.
  std::function<void(std::uint64_t)> observer_ = [](std::uint64_t /*bytes*/) {};
  std::uint64_t bytes_taken_ = 0;
  bool known_ready_ = false;
};

}  // namespace mdpc::internal
