#include "host/usb_ports.hpp"

#include <algorithm>
#include <fstream>

#include "host/files/status.hpp"

namespace mdpc::internal {
namespace {

std::string usb_attribute(const std::filesystem::path& path) {
  std::ifstream file{path};
  std::string line;
  std::getline(file, line);
  return line;
}

UsbPort describe_port(const std::string& name) {
  // The kernel links a ttyACM to an interface of its device, and a ttyUSB to a port of such an interface.
  const std::filesystem::path device =
      "/sys/class/tty/" + name + (name.starts_with("ttyACM") ? "/device/.." : "/device/../..");
  const std::string path = "/dev/" + name;
  return {path, usb_attribute(device / "idVendor"), usb_attribute(device / "manufacturer"),
          usb_attribute(device / "product"), real_path(path).value_or(path).parent_path() == "/dev/pts"};
}

}  // namespace

std::vector<UsbPort> usb_serial_ports() {
  std::vector<UsbPort> ports;
  for_each_name_in("/dev", [&](std::string_view name) {
    if (name.starts_with("ttyUSB") || name.starts_with("ttyACM")) { ports.push_back(describe_port(std::string{name})); }
  });
  std::ranges::sort(ports, {}, &UsbPort::path);
  return ports;
}

}  // namespace mdpc::internal
