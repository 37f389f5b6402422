#include "cli/duration.hpp"

#include <fmt/format.h>

#include "host/text.hpp"

namespace mdpc::internal::cli {
namespace {

constexpr std::array<std::pair<char, std::uint32_t>, 4> time_units{{{'d', 86400}, {'h', 3600}, {'m', 60}, {'s', 1}}};

}  // namespace

std::optional<std::uint32_t> seconds_in(std::string_view text, std::uint32_t most) {
  std::uint64_t total = 0;
  for (const auto& [letter, seconds] : time_units) {
    const std::size_t end = text.find(letter);
    if (end == npos) { continue; }
    const std::optional<std::uint64_t> count = number_in(text.substr(0, end), 0, most);
    if (!count) { return std::nullopt; }
    total += *count * seconds;
    text.remove_prefix(end + 1);
  }
  return text.empty() && total >= 1 && total <= most ? std::optional{static_cast<std::uint32_t>(total)} : std::nullopt;
}

std::string duration_text(std::uint32_t seconds) {
  std::string text;
  for (const auto& [letter, unit] : time_units) {
    if (seconds >= unit) { text += fmt::format("{}{}", seconds / unit, letter); }
    seconds %= unit;
  }
  return text;
}

}  // namespace mdpc::internal::cli
