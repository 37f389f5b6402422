// This is the only file that sees CLI11, and so it also has the members of Syntax.
#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <map>
#include <set>

#include "cli/age_habits.hpp"
#include "cli/suggestions.hpp"
#include "host/machine.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {
namespace {

/// With an unset variable, `-o $OUT -p` becomes `-o -p`. That must not make an unlocked key called "-p".
std::string refuse_option_as_value(const std::string& value) {
  const bool is_option = value.size() > 1 && value[0] == '-' && !value.starts_with("-----BEGIN");
  return is_option ? "its value is missing; for a file whose name starts with a dash, write ./NAME" : "";
}

/// CLI11 itself would read 010 as eight.
unsigned parse_number(const std::string& names, unsigned least, unsigned most, const std::string& text) {
  const std::optional<std::uint64_t> found = number_in(text, least, most);
  if (!found) { throw CLI::ValidationError{names, fmt::format("'{}' is no number from {} to {}", text, least, most)}; }
  return static_cast<unsigned>(*found);
}

class HelpFormat : public CLI::Formatter {
 public:
  explicit HelpFormat(std::string synopsis) : synopsis_{std::move(synopsis)} {
    column_width(30);
    label("Needs", "with");
  }
  std::string make_usage(const CLI::App* app, std::string /*name*/) const override {
    while (app->get_parent() != nullptr) { app = app->get_parent(); }
    return fmt::format("Usage: {} {}\n", app->get_name(), synopsis_);
  }

 private:
  std::string synopsis_;
};

/// The last command that was named, such as `mdpc board info`.
CLI::App& innermost(CLI::App& app) {
  return app.get_subcommands().empty() ? app : innermost(*app.get_subcommands().front());
}

std::string full_name(const CLI::App& command) {
  return command.get_parent() == nullptr ? "mdpc" : full_name(*command.get_parent()) + " " + command.get_name();
}

/// An argument that the command or the group before it does not take.
struct Unexpected : CLI::ParseError {
  Unexpected(const CLI::App& its_command, const std::string& its_word)
      : CLI::ParseError{its_word, CLI::ExitCodes::ExtrasError}, command{&its_command} {}

  const CLI::App* command;
};

bool has_option(const CLI::App& command, const std::string& name) {
  return command.get_option_no_throw(name) != nullptr;
}

std::string suggestion_for_operand(const CLI::App& command, const std::string& word) {
  if (has_option(command, "--for") && word.find_first_of("0123456789") == 0) { return "put --for before a time"; }
  if (has_option(command, "--name") && command.count("--name") != 0) { return "a name with spaces needs quotes"; }
  if (has_option(command, "--output")) { return "to name the output, put -o before it"; }
  return has_option(command, "--identity") ? "to name a key, put -i before it" : "";
}

/// What to type instead of a word that a command does not take, or else nothing.
std::string suggestion_for(const CLI::App& command, const std::string& word) {
  std::vector<std::string> options;
  for (const CLI::Option* option : command.get_options()) { options.push_back("--" + option->get_single_name()); }
  if (const auto name = nearest_name(word, options); name && word.size() > 2 && word[0] == '-') {
    return fmt::format("did you mean {}?", *name);
  }
  if (word == "sign" && command.get_parent() == nullptr) { return "signing is `mdpc encrypt --sign KEY`"; }
  std::vector<std::string> commands;
  for (const CLI::App* inner : command.get_subcommands({})) { commands.push_back(inner->get_name()); }
  if (const auto name = nearest_name(word, commands)) {
    return fmt::format("did you mean `{} {}`?", full_name(command), *name);
  }
  if (!word.starts_with('-')) { return suggestion_for_operand(command, word); }

  if (word == "--recursive" && std::set<std::string>{"verify", "inspect", "rekey"}.contains(command.get_name())) {
    return "it searches directories without that";
  }
  if (word.starts_with("--sign") && has_option(command, "--from")) { return "name the signer with --from"; }
  if (word == "-V" && has_option(command, "--version")) { return "did you mean --version?"; }
  if (!command.get_subcommands().empty()) { return "options go after the command"; }
  if (has_option(command, "--recipient") && (word == "-i" || word == "--identity" || word == "-R")) {
    return "give public keys with -r";
  }
  if (has_option(command, "--identity") && (word == "-r" || word == "--recipient" || word == "-R")) {
    return "give secret keys with -i";
  }
  return command.get_name() == "keygen" && word == "-y" ? "`mdpc pubkey KEY` prints a public key" : "";
}

/// CLI11 would read `-output` as `-o utput`, where age reads `--output`.
void refuse_single_dashes(const CLI::App& command, std::span<const char* const> arguments) {
  for (const std::string argument : arguments) {
    const std::string name = argument.substr(0, argument.find('='));
    if (name.size() > 2 && name[0] == '-' && name[1] != '-' && has_option(command, "-" + name)) {
      throw Unexpected{command, name};
    }
  }
}

/// `help COMMAND` and `version` are other spellings of two options.
void respell_as_options(std::vector<const char*>& arguments) {
  const std::string_view first = arguments.size() > 1 ? arguments[1] : "";
  if (first == "version") { arguments[1] = "--version"; }
  if (first == "help") {
    arguments.erase(arguments.begin() + 1);
    arguments.push_back("--help");
  }
}

/// CLI11 would take the next argument for the value of `--output=`, and with -f replace the input.
void refuse_empty_values(std::span<const char* const> arguments) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
      throw Error{Reason::usage, printable(argument) + " has an empty value"};
    }
  }
}

/// An option that came before a command's last word, as in `mdpc board --device PORT info`, is that command's.
void hand_down_options(const CLI::App& group, CLI::App& command) {
  for (const CLI::Option* given : group.parse_order()) {
    CLI::Option* own = command.get_option_no_throw("--" + given->get_single_name());
    if (own != nullptr && own->empty()) { own->add_result(given->results())->run_callback(); }
  }
}

void declare_help_and_version(CLI::App& app) {
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag(
      "--version",
      [&app] { return fmt::format("{} {} (kernels: {})", app.get_name(), MDPC_VERSION, chosen_kernels().name); },
      "Print the version and the kernels in use");
}

/// Every command of the program, as CLI11 sees it.
class Parser {
 public:
  explicit Parser(std::span<const char* const> arguments) : arguments_{arguments.begin(), arguments.end()} {
    respell_as_options(arguments_);
    declare_help_and_version(app_);
    app_.require_subcommand(0, 1)->allow_extras();
    add_commands(app_, "");
    app_.add_flag("-q,--quiet", quiet_)->group("");
    app_.add_flag("-v,--verbose", verbose_)->group("");
    Syntax{app_}.usage("COMMAND [OPTION]... [FILE]...",
                       "To start:\n"
                       "  mdpc keygen\n"
                       "  mdpc encrypt -o notes.mdpc notes\n"
                       "  mdpc decrypt notes.mdpc\n\n"
                       "`mdpc help COMMAND` or `mdpc COMMAND --help` has each command's options.");
  }

  /// Null if no command was given. Throws CLI11's exceptions, for --help too.
  std::unique_ptr<Command> parse() {
    // CLI11 would hand what follows "--" back to the top level, so those arguments never reach it. It would also
    // swallow "++", which here can only be a file's name.
    const auto separator = std::ranges::find(arguments_, std::string_view{"--"});
    std::ranges::replace(arguments_.begin(), separator, std::string_view{"++"}, +"./++");
    refuse_empty_values({arguments_.begin(), separator});
    try {
      app_.parse(static_cast<int>(separator - arguments_.begin()), arguments_.data());
    } catch (const CLI::CallForHelp&) {
      const bool is_unknown_command = app_.get_subcommands().empty() && !app_.remaining().empty();
      if (!is_unknown_command || app_.remaining().front().starts_with('-')) { throw; }
    }

    CLI::App& chosen = innermost(app_);
    const auto found = declared_.find(&chosen);
    for (const CLI::App* group = found == declared_.end() ? &chosen : chosen.get_parent(); group != nullptr;
         group = group->get_parent()) {
      if (!group->remaining().empty()) { throw Unexpected{*group, group->remaining().front()}; }
    }
    if (found == declared_.end()) { return nullptr; }
    refuse_single_dashes(chosen, {arguments_.begin(), separator});
    if (chosen.get_parent() != &app_) { hand_down_options(*chosen.get_parent(), chosen); }
    found->second.syntax.take_operands({separator + (separator == arguments_.end() ? 0 : 1), arguments_.end()});
    return std::move(found->second.command);
  }

  std::string help() const { return app_.help(); }
  std::string hint() { return fmt::format("see `{} --help`", full_name(innermost(app_))); }

  std::string explain(const Unexpected& unexpected) {
    std::string word = unexpected.what();
    const bool is_option = word.starts_with('-');
    if (is_option) { word = word.substr(0, word.find('=')); }  // Its value may be a secret.
    std::string advice = suggestion_for(*unexpected.command, word);
    const bool may_be_age = is_option && (unexpected.command != &app_ || app_.get_subcommands().empty());
    if (const auto command = may_be_age ? command_for_age_arguments(std::span{arguments_}.subspan(1)) : std::nullopt) {
      advice = fmt::format("use `{}`", *command);
    }
    return fmt::format("'{}' is not expected here; {}", printable(word), advice.empty() ? hint() : advice);
  }

  Talk talk() const {
    if (quiet_) { return Talk::quiet; }
    return verbose_ ? Talk::verbose : Talk::normal;
  }

 private:
  struct Declared {
    std::unique_ptr<Command> command;
    Syntax syntax;
  };

  /// Adds the commands whose names are `prefix` and one word, and says whether there are any.
  bool add_commands(CLI::App& parent, const std::string& prefix) {
    std::map<std::pair<int, std::string>, const CommandEntry*> in_order;
    for (const CommandEntry* entry = CommandEntry::first; entry != nullptr; entry = entry->next) {
      if (entry->name.starts_with(prefix) && entry->name.find(' ', prefix.size()) == std::string_view::npos) {
        in_order[{entry->place, std::string{entry->name.substr(prefix.size())}}] = entry;
      }
    }
    // The others are needed only for the help, and to suggest one.
    const auto is_first_word = [&](const auto& row) {
      return arguments_.size() > 1 && row.first.second == arguments_[1];
    };
    if (prefix.empty() && std::ranges::any_of(in_order, is_first_word)) {
      std::erase_if(in_order, std::not_fn(is_first_word));
    }
    for (const auto& [key, entry] : in_order) {
      const std::string& word = key.second;
      CLI::App& app = *parent.add_subcommand(word, entry->summary)->group("Commands")->allow_extras();
      // Declaring the options of the commands that no argument names would add a seventh to the work on a small file.
      if (std::ranges::find(arguments_, word) != arguments_.end()) { declare(app, *entry); }
    }
    return !in_order.empty();
  }

  void declare(CLI::App& app, const CommandEntry& entry) {
    auto& [command, syntax] = declared_.emplace(&app, Declared{entry.make(), Syntax{app}}).first->second;
    command->declare(syntax);
    if (!add_commands(app, fmt::format("{} ", entry.name))) {
      syntax.section("Options");
      syntax.flag("-q,--quiet", quiet_, "Print only errors").flag("-v,--verbose", verbose_, "Say what is being done");
    }
  }

  std::vector<const char*> arguments_;
  CLI::App app_{"mdpc encrypts files against quantum computers, with QC-MDPC codes.", "mdpc"};
  std::map<const CLI::App*, Declared> declared_;
  bool quiet_ = false;
  bool verbose_ = false;
};

}  // namespace

CommandLine::CommandLine(std::span<const char* const> arguments) {
  Parser parser{arguments};
  try {
    command = parser.parse();
    talk = parser.talk();
    if (!command) {
      report_result(parser.help());  // Not to standard output, where a script with an empty variable expects data.
      throw Error{Reason::usage, "no command given"};
    }
  } catch (const CLI::CallForHelp&) { reply = parser.help(); } catch (const CLI::CallForVersion& version) {
    reply = fmt::format("{}\n", version.what());
  } catch (const Unexpected& unexpected) {
    throw Error{Reason::usage, parser.explain(unexpected)};
  } catch (const CLI::ParseError& error) {
    throw Error{Reason::usage, fmt::format("{}; {}", printable(error.what()), parser.hint())};
  }
}

CommandLine::CommandLine(std::span<const char* const> arguments, const char* program, const char* summary,
                         std::unique_ptr<Command> only) {
  CLI::App app{summary, program};
  declare_help_and_version(*app.allow_extras());
  Syntax syntax{app};
  only->declare(syntax);
  const auto wrong_usage = [&](const std::string& cause) {
    return Error{Reason::usage, fmt::format("{}; see `{} --help`", printable(cause), program)};
  };
  // The text of a key starts with dashes, and is still an operand.
  const auto ends_options = [](std::string_view word) { return word == "--" || word.starts_with("-----BEGIN"); };
  const auto end = std::ranges::find_if(arguments, ends_options);
  for (const std::string word : std::span{arguments.begin(), end}) {
    const std::string name = word.substr(0, word.find('='));
    if (name != word && name.starts_with("--") && has_option(app, name) && app.get_option(name)->get_expected() == 0) {
      throw wrong_usage(name + " takes no value after =; a file follows a space");
    }
  }
  try {
    app.parse(static_cast<int>(end - arguments.begin()), arguments.data());
    syntax.take_operands({end + (end != arguments.end() && *end == std::string_view{"--"} ? 1 : 0), arguments.end()});
    command = std::move(only);
  } catch (const CLI::CallForHelp&) { reply = app.help(); } catch (const CLI::CallForVersion& version) {
    reply = fmt::format("{}\n", version.what());
  } catch (const Unexpected& unexpected) {
    const std::string_view word = unexpected.what();
    throw wrong_usage(fmt::format("'{}' is not expected here", word.substr(0, word.find('='))));
  } catch (const CLI::ParseError& error) { throw wrong_usage(error.what()); }
}

Syntax& Syntax::flag(const std::string& names, bool& target, const std::string& help) {
  app_->add_flag_callback(names, [&target] { target = true; }, help)->disable_flag_override();
  return *this;
}

Syntax& Syntax::value(const std::string& names, const std::string& kind, std::optional<std::string>& target,
                      const std::string& help) {
  CLI::Option& option =
      *app_->add_option_function<std::string>(names, [&target](const std::string& text) { target = text; }, help);
  if (help.empty()) {
    option.group("");
  } else {
    option.type_name(kind)->check(refuse_option_as_value);
  }
  return *this;
}

Syntax& Syntax::values(const std::string& names, const std::string& kind, std::vector<std::string>& target,
                       const std::string& help) {
  app_->add_option(names, help)
      ->type_name(kind)
      ->take_all()
      ->check(refuse_option_as_value)
      ->each([&target](const std::string& text) { target.push_back(text); });
  return *this;
}

Syntax& Syntax::number(const std::string& names, unsigned least, unsigned most, std::optional<unsigned>& target,
                       const std::string& help) {
  const auto take = [=, &target](const std::string& text) { target = parse_number(names, least, most, text); };
  app_->add_option_function<std::string>(names, take, help)->type_name("N");
  return *this;
}

Syntax& Syntax::numbers(const std::string& names, unsigned least, unsigned most, std::vector<unsigned>& target,
                        const std::string& help) {
  const auto take = [=, &target](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) { target.push_back(parse_number(names, least, most, text)); }
    return true;
  };
  app_->add_option(names, take, help)->type_name("N")->take_all();
  return *this;
}

Syntax& Syntax::needs(const std::string& name, const std::string& other) {
  app_->get_option(name)->needs(other);
  return *this;
}

Syntax& Syntax::operands(std::vector<std::string>& target) {
  operands_ = &target;
  return *this;
}

Syntax& Syntax::command_flag(const std::string& name, bool& target, const std::string& help, bool follows_file) {
  command_flag_ = name;
  command_follows_file_ = follows_file;
  return flag(name, target, help);
}

Syntax& Syntax::section(const std::string& heading) {
  app_->option_defaults()->group(heading);
  return *this;
}

Syntax& Syntax::usage(const std::string& synopsis, const std::string& notes, const std::string& introduction) {
  app_->formatter(std::make_shared<HelpFormat>(introduction.empty() ? synopsis : synopsis + "\n\n" + introduction));
  app_->footer(notes);
  return *this;
}

// CLI11 reads a positional "[a,b]" as a list, so operands are what it leaves over. Before "--" none starts with a dash.
void Syntax::take_operands(std::span<const char* const> after_separator) const {
  std::vector<std::string> words = app_->remaining();
  const bool has_command = !command_flag_.empty() && app_->count(command_flag_) != 0;
  if (has_command && (words.size() != (command_follows_file_ ? 1 : 0) || after_separator.empty())) {
    throw CLI::ParseError{fmt::format("{} takes its command after --, and {}", command_flag_,
                                      command_follows_file_ ? "one file before that" : "no files"),
                          CLI::ExitCodes::ExtrasError};
  }
  for (const std::string& word : words) {
    if (word.size() > 1 && word[0] == '-') { throw Unexpected{*app_, word}; }
  }
  words.insert(words.end(), after_separator.begin(), after_separator.end());
  if (operands_ != nullptr) {
    *operands_ = std::move(words);
  } else if (!words.empty()) {
    throw Unexpected{*app_, words.front()};
  }
}

}  // namespace mdpc::internal::cli
