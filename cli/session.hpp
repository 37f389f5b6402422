// What every command is lent for its run. Its arguments are not here: each command has its own.
#pragma once

#include "cli/output.hpp"
#include "cli/report.hpp"
#include "host/machine.hpp"
#include "keyring/key_context.hpp"

namespace mdpc::internal::cli {

class Session {
 public:
  const Kernels& kernels() const { return kernels_; }
  Prompter& prompter() { return prompter_; }
  KeyContext key_context() { return {kernels_, prompter_, in_use_}; }

  /// Announces a file that will be read, so that it cannot become an output: see FilesInUse.
  void will_read(const std::string& path, const char* role) { in_use_.will_read(path, role); }

  /// The same for a command's inputs, which it returns; standard input if there are none.
  std::vector<std::string> will_read_inputs(std::vector<std::string> paths);

  const FilesInUse& files_in_use() const { return in_use_; }

  /// "-" is standard output.
  std::unique_ptr<Output> open_output(const std::string& path, Content content, bool force = false) const {
    return std::make_unique<Output>(in_use_, Destination{path}, content, force);
  }

  /// Writes a short result to standard output.
  void print(ByteView bytes, Content content = Content::listing) const;

 private:
  const Kernels& kernels_ = chosen_kernels();
  CommandPrompter prompter_;
  FilesInUse in_use_;
};

}  // namespace mdpc::internal::cli
