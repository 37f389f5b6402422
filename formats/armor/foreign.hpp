// Guesses what an input is, once it has turned out not to be what was asked for.
#pragma once

#include "core/base/bytes.hpp"
#include "host/error.hpp"

namespace mdpc::internal {

inline constexpr std::string_view mdpc_key_for_age =
    "this is an mdpc key as age takes it; use the key file that it was made from";

/// Whether some bytes are all zero, or all 0xFF as in erased flash, and too many for chance.
bool is_blank(ByteView bytes);

/// The error that says so, if the input's first bytes or the label of some armor in it give it away.
std::optional<Error> identify_foreign(ByteView start, std::string_view armor_label = {});

}  // namespace mdpc::internal
