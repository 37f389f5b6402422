// The options by which `encrypt` and `decrypt` are told their inputs and outputs.
#pragma once

#include "cli/syntax.hpp"
#include "keyring/board/connection.hpp"

namespace mdpc::internal::cli {

enum class Direction : std::uint8_t { encrypt, decrypt };

struct FileOptions {
  explicit FileOptions(Direction its_direction) : direction{its_direction} {}

  Direction direction;
  std::vector<std::string> files;
  std::optional<std::string> output;
  bool auto_name = false;
  std::optional<std::string> output_dir;
  bool recursive = false;
  bool update = false;
  bool dry_run = false;
  bool force = false;
  bool exec = false;  ///< `files` is then a command, whose output is the one input.
  std::vector<unsigned> accepted_statuses;
  std::optional<unsigned> jobs;

  /// All but those for a command.
  void declare(Syntax& syntax);

  /// Throws for options that do not go together.
  void check_usage() const;

  bool decrypts() const { return direction == Direction::decrypt; }
  bool names_outputs_after_inputs() const { return auto_name || output_dir; }

  /// Whether an output gets its input's time and permissions.
  bool stamps() const { return recursive || output_dir || update; }

  BoardUse board_use() const { return names_outputs_after_inputs() ? BoardUse::whole_run : BoardUse::one_file; }
};

}  // namespace mdpc::internal::cli
