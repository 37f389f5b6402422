#include "cli/age_habits.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "host/files/status.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {
namespace {

struct AgeOption {
  std::string_view long_name;
  char letter;
  bool has_value;
};

constexpr std::array<AgeOption, 11> age_options{{{"encrypt", 'e', false},
                                                 {"decrypt", 'd', false},
                                                 {"armor", 'a', false},
                                                 {"passphrase", 'p', false},
                                                 {"recipient", 'r', true},
                                                 {"recipients-file", 'R', true},
                                                 {"identity", 'i', true},
                                                 {"output", 'o', true},
                                                 {"force", 'f', false},  // The last three are only ours.
                                                 {"quiet", 'q', false},
                                                 {"verbose", 'v', false}}};

/// An option, or an operand if it has no letter.
struct AgeArgument {
  char letter;
  std::optional<std::string_view> value;
};

using AgeArguments = std::vector<AgeArgument>;

/// Adds the options of a word such as `--armor` or `-ao`. Returns the last, which alone may take a value, and leaves in
/// `word` what follows it. Nothing if age lacks one of them.
const AgeOption* take_options(AgeArguments& parsed, std::string_view& word) {
  const std::string_view name = word.substr(word.starts_with("--") ? 2 : 1);
  const auto* option = std::ranges::find(age_options, name.substr(0, name.find('=')), &AgeOption::long_name);
  if (option != age_options.end()) {
    word = name.substr(std::min(option->long_name.size() + 1, name.size()));
    parsed.push_back({option->letter, {}});
    return option;
  }
  for (word.remove_prefix(1);;) {
    option = std::ranges::find(age_options, word.front(), &AgeOption::letter);
    if (option == age_options.end()) { return nullptr; }
    word.remove_prefix(1);
    parsed.push_back({option->letter, {}});
    if (option->has_value || word.empty()) { return option; }
  }
}

/// Nothing if there is an option that age does not have, or one without its value.
std::optional<AgeArguments> parse_as_age(std::span<const char* const> words) {
  AgeArguments parsed;
  bool options_have_ended = false;
  for (auto next = words.begin(); next != words.end();) {
    std::string_view word = *next++;
    options_have_ended |= word == "--";
    if (options_have_ended || word.size() < 2 || !word.starts_with('-')) {
      parsed.push_back({'\0', word});
      continue;
    }
    const AgeOption* last = take_options(parsed, word);
    if (last == nullptr) { return std::nullopt; }
    if (!last->has_value) { continue; }
    if (word.empty() && next == words.end()) { return std::nullopt; }
    parsed.back().value = word.empty() ? *next++ : word;
  }
  return parsed;
}

/// What stands for an argument in our command. It is empty if nothing does.
std::string translated(const AgeArgument& argument, bool decrypts, bool has_passphrase) {
  const auto& [letter, value] = argument;
  if (letter == '\0') {  // A word beside -p that names no file may be the passphrase itself.
    return has_passphrase && !file_exists(*value) ? "FILE" : shell_word(*value);
  }
  if (letter == 'd' || letter == 'e' || (decrypts && (letter == 'a' || letter == 'p'))) { return ""; }
  if (letter == 'i' && !decrypts) {  // age then encrypts to the key's public half.
    return fmt::format("-r {}", shell_word(std::string{*value} + (value->ends_with(".pub") ? "" : ".pub")));
  }
  return value ? fmt::format("-{} {}", letter == 'R' ? 'r' : letter, shell_word(*value)) : std::string{'-', letter};
}

}  // namespace

std::optional<std::string> command_for_age_arguments(std::span<const char* const> arguments) {
  const std::string_view first = arguments.empty() ? "" : arguments.front();
  const bool has_command = first == "encrypt" || first == "decrypt";
  const auto parsed = parse_as_age(arguments.subspan(has_command ? 1 : 0));
  if (!parsed || !(has_command || first.starts_with('-'))) { return std::nullopt; }
  const auto has = [&](char letter) { return std::ranges::count(*parsed, letter, &AgeArgument::letter) != 0; };
  const bool decrypts = has('d') || (!has('e') && (has_command ? first == "decrypt" : has('i')));
  if (decrypts && (has('r') || has('R'))) { return std::nullopt; }

  std::vector<std::string> words{"mdpc", decrypts ? "decrypt" : "encrypt"};
  const bool has_passphrase = has('p');
  for (const AgeArgument& argument : *parsed) { words.push_back(translated(argument, decrypts, has_passphrase)); }
  std::erase(words, "");
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace mdpc::internal::cli
