// The chip's own USB port, OTG_FS on PA11 (D-) and PA12 (D+), as a serial port of the CDC-ACM class.
#pragma once

#include "embedded/stm32/line.hpp"

namespace mdpc::internal::stm32::usb {

/// Connects to the bus, and from now on its interrupt serves `line`. The clocks must come from a crystal. The line
/// hangs up when the host closes the port, resets or suspends the bus, or is unplugged.
void start(Line& line, ByteView serial_number);

void on_interrupt();

}  // namespace mdpc::internal::stm32::usb
