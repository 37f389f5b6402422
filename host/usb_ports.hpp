// The serial ports on USB, and what their devices say about themselves.
#pragma once

#include <string>
#include <vector>

namespace mdpc::internal {

/// The three strings are the device's own, so not yet printable. They are empty if the kernel does not show them.
struct UsbPort {
  std::string path;
  std::string vendor_id;  ///< Four hexadecimal digits, in lower case.
  std::string manufacturer;
  std::string product;
  bool is_pseudo_terminal;  ///< Someone has linked one here, under a USB port's name.
};

/// /dev/ttyACM* and /dev/ttyUSB*, sorted. It opens none of them: even that restarts some devices.
std::vector<UsbPort> usb_serial_ports();

}  // namespace mdpc::internal
