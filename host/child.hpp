// The output of another program, as a source that only ends well if the program does.
#pragma once

#include "host/files/input_file.hpp"
#include "host/process.hpp"

namespace mdpc::internal {

class ChildOutput final : public Source {
 public:
  /// Runs the command, found on PATH, without a shell. It shares our standard input and standard error, and
  /// gets the limits and signal actions that we were given. Call it on the main thread, while that is the only one.
  explicit ChildOutput(std::vector<std::string> command);
  ChildOutput(const ChildOutput&) = delete;
  ChildOutput& operator=(const ChildOutput&) = delete;
  /// Asks a command that is still running to end, as any other end of this process does.
  ~ChildOutput() override;

  InputFile& pipe() { return pipe_; }

  std::size_t read(Bytes out) override { return read_scattered({&out, 1}); }
  std::size_t read_scattered(std::span<const Bytes> parts) override;
  bool ready() override { return pipe_.ready(); }
  void interrupt() override { pipe_.interrupt(); }

 private:
  Descriptor start(std::vector<std::string>& command);

  pid_t child_ = 0;
  std::optional<UndoOnSignal> ending_;  ///< Until it has been waited for.
  InputFile pipe_;
};

}  // namespace mdpc::internal
