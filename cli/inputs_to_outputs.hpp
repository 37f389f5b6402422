// The files of a command that turns each input into an output: which becomes which.
#pragma once

#include <functional>

#include "cli/session.hpp"
#include "cli/syntax.hpp"
#include "formats/file/encryption.hpp"
#include "host/files/input_file.hpp"
#include "keyring/board/connection.hpp"

namespace mdpc::internal::cli {

inline constexpr std::string_view file_suffix = ".mdpc";

struct FileOptions {
  std::vector<std::string> files;
  std::optional<std::string> output;
  bool auto_name = false;
  bool force = false;
  bool exec = false;  ///< `files` is then a command, whose output is the one input.
  std::optional<unsigned> jobs;

  /// All but `exec`. `naming` completes the help of -O, "Write each ...".
  void declare(Syntax& syntax, const std::string& naming);

  BoardUse board_use() const { return auto_name ? BoardUse::whole_run : BoardUse::one_file; }
};

class InputsToOutputs {
 public:
  struct Job {
    Content content;
    /// The output that -O gives an input.
    std::function<std::string(const std::string& input)> auto_name;
    /// For an input that is a directory.
    std::string_view directory_advice;
    /// Reads `input`, which is `file` or the pipe of a command, and returns an exit status.
    std::function<int(const Engine& engine, Output& output, Source& input, const InputFile& file)> convert;
  };

  /// Checks the usage of FILE, --exec, -o and -O, and announces the inputs to the session.
  InputsToOutputs(Session& session, const FileOptions& options);

  /// Where the outputs will go, as far as that can be told by now.
  std::vector<Destination> destinations(const Job& job) const;

  /// Converts each input, going on past any that fails, and returns the highest exit status. An output is committed
  /// only if `convert` returns.
  int run(const Job& job) const;

 private:
  std::string output_for(const Job& job, const std::string& input) const;
  int run_on_command(const Job& job) const;

  const Session& session_;
  const FileOptions& options_;
  Engine engine_;
  std::vector<std::string> inputs_;
};

}  // namespace mdpc::internal::cli
