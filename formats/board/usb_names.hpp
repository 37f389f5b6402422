// The strings in a board's USB descriptors. Hosts, and embedded/60-mdpc.rules, know a board by them and not by its USB
// id: whoever builds the firmware chooses that, and the default one is shared with other people's prototypes.
#pragma once

#include <string_view>

namespace mdpc::internal::board {

inline constexpr std::string_view usb_manufacturer = "mdpc";
inline constexpr std::string_view usb_product = "mdpc board";

}  // namespace mdpc::internal::board
