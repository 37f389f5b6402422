#include "embedded/stm32/usb/serial_class.hpp"

#include <tusb.h>
// Its other headers rely on that one.
#include <class/cdc/cdc.h>
#include <device/usbd_pvt.h>

#include "embedded/stm32/registers.hpp"
#include "embedded/stm32/usb/descriptors.hpp"

namespace mdpc::internal::stm32::usb::serial_class {
namespace {

constexpr std::uint8_t port = 0;

constinit Line* served = nullptr;
constinit bool is_configured = false;
constinit bool terminal_is_ready = false;  ///< DTR, which a host raises for as long as the port is open.

using Packet = std::array<std::uint8_t, packet_bytes>;
alignas(4) constinit Packet received{};
alignas(4) constinit Packet sent{};
constinit std::size_t received_bytes = 0;  ///< While there are any, the host's next packet is refused, and waits.
constinit bool sent_full_packet = false;

/// The baud rate and framing mean nothing here. A host may set any, and always reads back the USART's.
constinit cdc_line_coding_t line_coding{.bit_rate = 115'200, .stop_bits = 0, .parity = 0, .data_bits = 8};

void forget_received() {
  wipe(received);
  received_bytes = 0;
}

/// The controller's FIFOs are rings in a memory of its own, which keeps old packets, even through a reset. The receive
/// FIFO comes first there, and is spared in the rare case that it holds a packet which has not been read yet.
void wipe_fifos() {
  const std::uint32_t first = otg::gintsts.any(otg::rxflvl) ? otg::grxfsiz.read() : 0;
  for (std::uint32_t i = first; i < otg::fifo_words; ++i) { otg::fifo_memory[i].write(0); }
}

void hang_up() {
  served->hung_up = true;
  forget_received();
  wipe(sent);
  wipe_fifos();  // A packet that was waiting there still goes out, but as zeros.
}

void receive() {
  if (!served->hung_up && served->incoming.push(ByteView{received}.first(received_bytes)) && received_bytes != 0) {
    forget_received();
  }
  if (received_bytes == 0 && usbd_edpt_ready(port, out_endpoint)) {
    usbd_edpt_xfer(port, out_endpoint, received.data(), packet_bytes);
  }
}

void send() {
  if (!usbd_edpt_ready(port, in_endpoint)) { return; }
  wipe(sent);
  std::uint16_t count = 0;
  while (count < packet_bytes) {
    const std::optional<std::uint8_t> byte = served->outgoing.pop();
    if (!byte) { break; }
    sent[count++] = *byte;
  }
  // A host's transfer lasts until a short packet, so after a full one even an empty one is sent.
  if (std::exchange(sent_full_packet, count == packet_bytes) || count != 0) {
    usbd_edpt_xfer(port, in_endpoint, sent.data(), count);
  }
}

/// Opens the endpoints of both interfaces, which are all that is left of the configuration.
std::uint16_t on_configuration(std::uint8_t /*port*/, const tusb_desc_interface_t* first, std::uint16_t length) {
  for (ByteView rest{&first->bLength, length}; !rest.empty(); rest = rest.subspan(tu_desc_len(rest.data()))) {
    const bool is_endpoint = tu_desc_type(rest.data()) == TUSB_DESC_ENDPOINT;
    if (is_endpoint && !usbd_edpt_open(port, reinterpret_cast<const tusb_desc_endpoint_t*>(rest.data()))) { return 0; }
  }
  is_configured = true;
  return length;
}

/// False refuses the request.
bool on_request(std::uint8_t /*port*/, std::uint8_t stage, const tusb_control_request_t* request) {
  if (request->bmRequestType_bit.type != TUSB_REQ_TYPE_CLASS) {
    // When a host resets this endpoint, TinyUSB forgets the packet that is waiting there, but leaves it in the FIFO.
    if (request->bRequest == TUSB_REQ_CLEAR_FEATURE && request->wIndex == in_endpoint) {
      usbd_edpt_stall(port, in_endpoint);
      usbd_edpt_clear_stall(port, in_endpoint);
    }
    return false;  // TinyUSB answers the standard requests itself.
  }
  if (stage != CONTROL_STAGE_SETUP) { return true; }
  switch (request->bRequest) {
    case CDC_REQUEST_SET_LINE_CODING:
    case CDC_REQUEST_GET_LINE_CODING: return tud_control_xfer(port, request, &line_coding, sizeof line_coding);
    case CDC_REQUEST_SET_CONTROL_LINE_STATE:
      if (std::exchange(terminal_is_ready, (request->wValue & 1) != 0) && !terminal_is_ready) { hang_up(); }
      return tud_control_status(port, request);
    case CDC_REQUEST_SEND_BREAK: return tud_control_status(port, request);
    default: return false;
  }
}

// TinyUSB 0.18 reports a zero-length packet, which macOS sends, as a full one. So the controller's own count is read.
bool on_transfer(std::uint8_t /*port*/, std::uint8_t endpoint, xfer_result_t /*result*/, std::uint32_t /*bytes*/) {
  if (endpoint == out_endpoint) {
    received_bytes = packet_bytes - std::min<std::size_t>(otg::doeptsiz1.read() & otg::xfrsiz, packet_bytes);
  }
  return true;
}

constexpr usbd_class_driver_t driver = [] {
  usbd_class_driver_t callbacks{};
  callbacks.init = [] {};
  callbacks.reset = [](std::uint8_t /*port*/) { close(); };
  callbacks.open = on_configuration;
  callbacks.control_xfer_cb = on_request;
  callbacks.xfer_cb = on_transfer;
  return callbacks;
}();

}  // namespace

void attach(Line& line) {
  served = &line;
  wipe_fifos();
}

void pump() {
  if (served->hung_up) { served->outgoing.discard(); }
  if (is_configured) {
    receive();
    send();
  }
}

void close() {
  is_configured = terminal_is_ready = sent_full_packet = false;
  hang_up();
}

// TinyUSB calls these by name.
extern "C" {

const usbd_class_driver_t* usbd_app_driver_get_cb(std::uint8_t* driver_count) {
  *driver_count = 1;
  return &driver;
}

// A board with a supply of its own cannot tell this from an unplugged cable: the bus falls idle in both.
void tud_suspend_cb(bool /*remote_wakeup_en*/) { hang_up(); }
}

}  // namespace mdpc::internal::stm32::usb::serial_class
