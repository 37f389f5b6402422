// Lengths of time as people write them: 30s, 15m, 8h, 2d or 1h30m.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace mdpc::internal::cli {

/// Nothing unless the text is one, with its units from the largest down, and has from 1 to `most` seconds.
std::optional<std::uint32_t> seconds_in(std::string_view text, std::uint32_t most);

std::string duration_text(std::uint32_t seconds);

}  // namespace mdpc::internal::cli
