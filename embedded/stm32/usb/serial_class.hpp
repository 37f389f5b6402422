// The CDC-ACM class, as a driver for TinyUSB's device stack. All of it runs in the USB interrupt.
//
// TinyUSB has such a driver, but that one copies the data through private buffers which nobody can wipe, and our data
// includes PINs and keys. Here a packet lies in one buffer each way, and only until it has been passed on.
#pragma once

#include "embedded/stm32/line.hpp"

namespace mdpc::internal::stm32::usb::serial_class {

/// The controller has its clock, and is not on the bus yet.
void attach(Line& line);

/// Moves what it can between the line and the endpoints.
void pump();

/// Hangs up, and leaves the endpoints alone until the host has configured the device again.
void close();

}  // namespace mdpc::internal::stm32::usb::serial_class
