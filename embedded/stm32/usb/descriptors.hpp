// What the board tells a USB host about itself.
#pragma once

#include "core/base/bytes.hpp"

namespace mdpc::internal::stm32::usb {

inline constexpr std::uint8_t out_endpoint = 0x01;
inline constexpr std::uint8_t in_endpoint = 0x81;
inline constexpr std::uint8_t packet_bytes = 64;

/// The host sees it in hexadecimal, as `mdpc board info` shows it.
void set_serial_number(ByteView serial_number);

}  // namespace mdpc::internal::stm32::usb
