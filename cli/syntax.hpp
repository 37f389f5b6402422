// How a command declares its arguments. This keeps CLI11, which is slow to compile, out of the commands' files.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace CLI {
class App;
}  // namespace CLI

namespace mdpc::internal::cli {

/// The help lists options in the order of these calls. `names` is like "-o,--output", and `kind` like "FILE".
class Syntax {
 public:
  explicit Syntax(CLI::App& app) : app_{&app} {}

  Syntax& flag(const std::string& names, bool& target, const std::string& help);

  /// An option without help is hidden.
  Syntax& value(const std::string& names, const std::string& kind, std::optional<std::string>& target,
                const std::string& help);

  /// An option that may be repeated, with one value each time.
  Syntax& values(const std::string& names, const std::string& kind, std::vector<std::string>& target,
                 const std::string& help);

  Syntax& number(const std::string& names, unsigned least, unsigned most, std::optional<unsigned>& target,
                 const std::string& help);

  /// The same for one that may be repeated.
  Syntax& numbers(const std::string& names, unsigned least, unsigned most, std::vector<unsigned>& target,
                  const std::string& help);

  /// Refuses one option without the other. Both have been declared.
  Syntax& needs(const std::string& name, const std::string& other);

  /// Takes the arguments that are no options, such as files. Without this call there may be none.
  Syntax& operands(std::vector<std::string>& target);

  /// A flag under which the operands are no file or one, and then another program's command line, which follows "--".
  Syntax& command_flag(const std::string& name, bool& target, const std::string& help, bool follows_file = false);

  /// The help lists the options that are declared from here on under this heading. "Options" is the first one.
  Syntax& section(const std::string& heading);

  /// The help's "Usage: PROGRAM SYNOPSIS", the text below its options, and any text above them.
  Syntax& usage(const std::string& synopsis, const std::string& notes, const std::string& introduction = "");

  /// For the parser, once the options have been read.
  void take_operands(std::span<const char* const> after_separator) const;

 private:
  CLI::App* app_;
  std::vector<std::string>* operands_ = nullptr;
  std::string command_flag_;
  bool command_follows_file_ = false;
};

}  // namespace mdpc::internal::cli
