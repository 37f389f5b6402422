#include "cli/suggestions.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "host/files/status.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {
namespace {

/// A slip adds, drops or changes a letter, or swaps two.
std::size_t slips_between(std::string_view a, std::string_view b) {
  std::vector slips(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& least = slips[i][j] = std::max(i, j);
      if (i == 0 || j == 0) { continue; }
      least =
          std::min({slips[i - 1][j] + 1, slips[i][j - 1] + 1, slips[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        least = std::min(least, slips[i - 2][j - 2] + 1);
      }
    }
  }
  return slips.back().back();
}

std::string_view without_dashes(std::string_view name) {
  return name.substr(std::min(name.find_first_not_of('-'), name.size()));
}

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

/// Nothing if there is an option that age does not have, or one without its value.
std::optional<std::vector<AgeArgument>> parse_as_age(std::span<const char* const> words) {
  std::vector<AgeArgument> parsed;
  for (auto next = words.begin(); next != words.end();) {
    std::string_view word = *next++;
    if (word == "--") {
      for (parsed.push_back({'\0', word}); next != words.end();) { parsed.push_back({'\0', *next++}); }
      break;
    }
    if (word.size() < 2 || !word.starts_with('-')) {
      parsed.push_back({'\0', word});
      continue;
    }
    const std::string_view name = without_dashes(word.substr(0, word.find('=')));
    const auto* option = std::ranges::find(age_options, name, &AgeOption::long_name);
    if (option != age_options.end()) {
      word.remove_prefix(std::min(word.find('='), word.size() - 1) + 1);
    } else {  // Letters, of which the last may take a value.
      for (word.remove_prefix(1);; parsed.push_back({option->letter, {}})) {
        option = std::ranges::find(age_options, word.front(), &AgeOption::letter);
        if (option == age_options.end()) { return std::nullopt; }
        word.remove_prefix(1);
        if (option->has_value || word.empty()) { break; }
      }
    }
    if (option->has_value && word.empty() && next == words.end()) { return std::nullopt; }
    parsed.push_back({option->letter, {}});
    if (option->has_value) { parsed.back().value = word.empty() ? *next++ : word; }
  }
  return parsed;
}

}  // namespace

std::optional<std::string> nearest_name(std::string_view word, std::span<const std::string> names) {
  std::string typed{without_dashes(word).substr(0, 32)};
  std::ranges::transform(typed, typed.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
  std::optional<std::string> nearest;
  std::size_t fewest = SIZE_MAX;
  for (const std::string& name : names) {
    const std::string_view bare = without_dashes(name);
    const std::size_t slips = slips_between(typed, bare);
    const bool is_near = slips <= (typed.size() + 1) / 3 || (typed.size() >= 3 && bare.starts_with(typed.substr(0, 4)));
    if (is_near && slips < fewest) {
      nearest = name;
      fewest = slips;
    }
  }
  return nearest;
}

std::optional<std::string> command_for_age_arguments(std::span<const char* const> arguments) {
  const std::string_view first = arguments.empty() ? "" : arguments.front();
  const bool has_command = first == "encrypt" || first == "decrypt";
  const auto parsed = parse_as_age(arguments.subspan(has_command ? 1 : 0));
  if (!parsed || !(has_command || first.starts_with('-'))) { return std::nullopt; }
  const auto has = [&](char letter) { return std::ranges::count(*parsed, letter, &AgeArgument::letter) != 0; };
  const bool decrypts = has('d') || (!has('e') && (has_command ? first == "decrypt" : has('i')));
  if (decrypts && (has('r') || has('R'))) { return std::nullopt; }

  std::string command = decrypts ? "mdpc decrypt" : "mdpc encrypt";
  for (const auto& [letter, value] : *parsed) {
    if (letter == 'd' || letter == 'e' || (decrypts && (letter == 'a' || letter == 'p'))) { continue; }
    if (letter == 'i' && !decrypts) {  // age then encrypts to the key's public half.
      command += " -r " + shell_word(std::string{*value} + (value->ends_with(".pub") ? "" : ".pub"));
      continue;
    }
    if (letter != '\0') { command += std::string{" -"} + (letter == 'R' ? 'r' : letter); }
    // A word beside -p that names no file may be the passphrase itself.
    if (value) { command += " " + (letter == '\0' && has('p') && !file_exists(*value) ? "FILE" : shell_word(*value)); }
  }
  return command;
}

}  // namespace mdpc::internal::cli
