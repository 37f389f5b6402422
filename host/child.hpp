// Other programs that this one runs and waits for.
#pragma once

#include "host/files/input_file.hpp"
#include "host/process.hpp"

namespace mdpc::internal {

/// The pointers that exec takes. They borrow the words.
std::vector<char*> pointers_to(std::vector<std::string>& words);

class Child {
 public:
  /// Runs the command, found on PATH, without a shell. It shares our standard error, and gets the limits and signal
  /// actions that we were given. Call it on the main thread, while that is the only one.
  explicit Child(std::vector<std::string> command, int input = STDIN_FILENO, int output = STDOUT_FILENO);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  /// Asks a command that is still running to end, as any other end of this process does.
  ~Child();

  const std::string& name() const { return name_; }

  /// Nothing if it has succeeded, and otherwise what became of it, such as "failed with status 1".
  std::optional<std::string> wait();

  /// After `wait`. Nothing if a signal has ended it.
  std::optional<unsigned> exit_status() const;

 private:
  std::string name_;
  pid_t process_ = 0;
  std::optional<UndoOnSignal> ending_;  ///< Until it has been waited for.
  int status_ = 0;
};

/// The output of a Child, as a source that only ends well if the program does.
class ChildOutput final : public Source {
 public:
  /// `consequence` completes the error "it failed, so ...".
  ChildOutput(std::vector<std::string> command, std::string consequence, int input = STDIN_FILENO);

  InputFile& pipe() { return pipe_; }
  const Child& child() const { return child_; }

  /// These exit statuses count as success too.
  void accept(std::vector<unsigned> statuses) { accepted_ = std::move(statuses); }

  std::size_t read(Bytes out) override { return read_scattered({&out, 1}); }
  std::size_t read_scattered(std::span<const Bytes> parts) override;
  bool ready() override { return pipe_.ready(); }
  void interrupt() override { pipe_.interrupt(); }

 private:
  std::string consequence_;
  std::vector<unsigned> accepted_;
  Pipe ends_;
  Child child_;
  InputFile pipe_;
};

}  // namespace mdpc::internal
