// What someone may have meant by a word that mdpc does not know.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace mdpc::internal::cli {

/// The name that is fewest slips of the hand from `word`, if any is near it or starts as it does.
std::optional<std::string> nearest_name(std::string_view word, std::span<const std::string> names);

}  // namespace mdpc::internal::cli
