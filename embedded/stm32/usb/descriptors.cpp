#include "embedded/stm32/usb/descriptors.hpp"

#include <tusb.h>
// Its other headers rely on that one.
#include <class/cdc/cdc.h>

#include "formats/board/protocol.hpp"
#include "formats/board/usb_names.hpp"

namespace mdpc::internal::stm32::usb {
namespace {

enum StringIndex : std::uint8_t { languages, manufacturer, product, serial };

constexpr tusb_desc_device_t device{
    .bLength = sizeof(tusb_desc_device_t),
    .bDescriptorType = TUSB_DESC_DEVICE,
    .bcdUSB = 0x0200,
    .bDeviceClass = TUSB_CLASS_MISC,  // These three say that an association groups the interfaces.
    .bDeviceSubClass = MISC_SUBCLASS_COMMON,
    .bDeviceProtocol = MISC_PROTOCOL_IAD,
    .bMaxPacketSize0 = packet_bytes,
    .idVendor = MDPC_USB_VENDOR,
    .idProduct = MDPC_USB_PRODUCT,
    .bcdDevice = board::protocol_version << 8,
    .iManufacturer = manufacturer,
    .iProduct = product,
    .iSerialNumber = serial,
    .bNumConfigurations = 1,
};

/// The class requires this endpoint, but the board never has anything to notify.
constexpr std::uint8_t notification_endpoint = 0x82;
constexpr unsigned milliamperes = 100;

// Without remote wake-up, Linux does not suspend a port that is open.
constexpr auto configuration = std::to_array<std::uint8_t>({
    TUD_CONFIG_DESCRIPTOR(1, 2, 0, TUD_CONFIG_DESC_LEN + TUD_CDC_DESC_LEN, 0, milliamperes),
    TUD_CDC_DESCRIPTOR(0, 0, notification_endpoint, 8, out_endpoint, in_endpoint, packet_bytes),
});

/// A length and a type in the first unit, and then UTF-16.
template <std::size_t Length>
constexpr std::array<std::uint16_t, 1 + Length> string_descriptor(std::string_view ascii = {}) {
  std::array<std::uint16_t, 1 + Length> units{(TUSB_DESC_STRING << 8) | (2 + 2 * Length)};
  std::ranges::copy(ascii, units.begin() + 1);
  return units;
}

constexpr std::array<std::uint16_t, 2> only_english{string_descriptor<1>().front(), 0x0409};
constexpr auto manufacturer_name = string_descriptor<board::usb_manufacturer.size()>(board::usb_manufacturer);
constexpr auto product_name = string_descriptor<board::usb_product.size()>(board::usb_product);
constinit auto serial_digits = string_descriptor<2 * board::serial_number_bytes>();

constexpr std::array<const std::uint16_t*, 4> strings{only_english.data(), manufacturer_name.data(),
                                                      product_name.data(), serial_digits.data()};

}  // namespace

void set_serial_number(ByteView serial_number) {
  constexpr std::u16string_view digits = u"0123456789ABCDEF";
  for (std::size_t i = 0; i < serial_number.size(); ++i) {
    serial_digits[1 + 2 * i] = digits[serial_number[i] / 16];
    serial_digits[2 + 2 * i] = digits[serial_number[i] % 16];
  }
}

// TinyUSB asks for the descriptors by these names.
extern "C" {

const std::uint8_t* tud_descriptor_device_cb() { return reinterpret_cast<const std::uint8_t*>(&device); }

const std::uint8_t* tud_descriptor_configuration_cb(std::uint8_t /*index*/) { return configuration.data(); }

const std::uint16_t* tud_descriptor_string_cb(std::uint8_t index, std::uint16_t /*langid*/) {
  return index < strings.size() ? strings[index] : nullptr;
}
}

}  // namespace mdpc::internal::stm32::usb
