// Takes the place of this folder in an image that is built without TinyUSB. The port stays off.
#include "embedded/stm32/system.hpp"
#include "embedded/stm32/usb/usb.hpp"

namespace mdpc::internal::stm32::usb {

void start(Line& /*line*/, ByteView /*serial_number*/) {}

void on_interrupt() { restart(); }

}  // namespace mdpc::internal::stm32::usb
