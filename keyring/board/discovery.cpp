#include "keyring/board/discovery.hpp"

#include <algorithm>
#include <array>

#include "formats/board/usb_names.hpp"
#include "host/text.hpp"
#include "host/usb_ports.hpp"

namespace mdpc::internal {
namespace {

/// A pseudo-terminal without descriptors is taken for the virtual board.
bool is_board_port(const UsbPort& port) {
  if (port.vendor_id.empty()) { return port.is_pseudo_terminal; }
  return port.manufacturer == board::usb_manufacturer && port.product == board::usb_product;
}

/// FTDI, ST for its ST-LINK, Prolific, Silicon Labs and WCH. A port that the kernel does not describe may be one too.
bool may_be_adapter(const UsbPort& port) {
  constexpr std::array<std::string_view, 6> vendors{"0403", "0483", "067b", "10c4", "1a86", ""};
  return std::ranges::find(vendors, port.vendor_id) != vendors.end();
}

std::string name_and_product(const UsbPort& port) {
  return printable(port.product.empty() ? port.path : fmt::format("{} ({})", port.path, port.product));
}

}  // namespace

std::vector<std::string> find_board_ports(Prompter& prompter) {
  const std::vector<UsbPort> ports = usb_serial_ports();
  std::vector<std::string> found;
  for (const UsbPort& port : ports) {
    if (is_board_port(port)) { found.push_back(port.path); }
  }
  if (!found.empty()) { return found; }

  Error none{Reason::no_board, "no board was found on USB; plug one in"};
  for (const UsbPort& port : ports) {
    if (!may_be_adapter(port)) { continue; }
    const std::string name = name_and_product(port);
    if (prompter.has_person() && prompter.confirm(fmt::format("No board is on USB. Is one wired to {}?", name))) {
      return {port.path};
    }
    none = none.with_remark(fmt::format("If the board is wired to {}, set $MDPC_DEVICE to that port", name));
  }
  throw Error{none};
}

}  // namespace mdpc::internal
