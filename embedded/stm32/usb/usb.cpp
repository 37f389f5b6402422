#include "embedded/stm32/usb/usb.hpp"

#include <tusb.h>

#include "embedded/stm32/system.hpp"
#include "embedded/stm32/usb/descriptors.hpp"
#include "embedded/stm32/usb/serial_class.hpp"

namespace mdpc::internal::stm32::usb {

void start(Line& line, ByteView serial_number) {
  enable_clock(rcc::ahb1enr, rcc::gpioaen);
  gpioa::afrh.replace(0xFF << 12, 0xAA << 12);  // Alternate function 10 for pins 11 and 12,
  gpioa::ospeedr.set(0xF << 22);                // their fastest edges,
  gpioa::moder.replace(0xF << 22, 0xA << 22);   // and both pins to their alternate function.

  enable_clock(rcc::ahb2enr, rcc::otgfsen);
  otg::gccfg.write(otg::novbussens);  // Not every board wires the cable's 5 V to PA9.

  set_serial_number(serial_number);
  serial_class::attach(line);
  const tusb_rhport_init_t role{.role = TUSB_ROLE_DEVICE, .speed = TUSB_SPEED_FULL};
  tusb_rhport_init(0, &role);
  enable_interrupt(otg::interrupt, link_priority);
}

// All of TinyUSB runs here, so the board keeps talking while the main loop computes.
void on_interrupt() {
  // At the start of a bus reset TinyUSB 0.18 drops the endpoints, but tells the class only at its end. It also empties
  // the receive FIFO, and would then read the packet that it had seen waiting there.
  if (otg::gintsts.any(otg::usbrst)) {
    serial_class::close();
    otg::gintmsk.clear(otg::rxflvl);
  }
  tud_int_handler(0);
  otg::gintmsk.set(otg::rxflvl);

  while (tud_task_event_ready()) { tud_task(); }
  serial_class::pump();
}

// TinyUSB 0.18 copies the data of a control transfer to wherever the request pointed, and trusts the host about its
// direction and its length. The board needs no such data, so the linker sends the call here, and none is copied.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" bool __real_usbd_control_xfer_cb(std::uint8_t, std::uint8_t, xfer_result_t, std::uint32_t);
extern "C" bool __wrap_usbd_control_xfer_cb(std::uint8_t port, std::uint8_t endpoint, xfer_result_t result,
                                            std::uint32_t bytes) {
  return __real_usbd_control_xfer_cb(port, endpoint, result, tu_edpt_dir(endpoint) == TUSB_DIR_OUT ? 0 : bytes);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace mdpc::internal::stm32::usb
