#include "cli/suggestions.hpp"

#include <algorithm>
#include <vector>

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

}  // namespace mdpc::internal::cli
