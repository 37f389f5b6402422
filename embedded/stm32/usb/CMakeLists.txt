# The USB port. It needs TinyUSB, which scripts/tinyusb.sh fetches. Without that, the image has only the USART.
find_path(MDPC_TINYUSB src/tusb.h PATHS ${PROJECT_SOURCE_DIR}/../build/tinyusb NO_DEFAULT_PATH
  DOC "A copy of TinyUSB 0.18, or OFF for an image without USB")
set(MDPC_USB_ID 1209:0001 CACHE STRING "The USB vendor and product. The default is pid.codes' id for private tests")

if(NOT MDPC_TINYUSB)
  message(NOTICE "This image will have no USB. For USB, run scripts/tinyusb.sh and configure with -UMDPC_TINYUSB.")
  target_sources(mdpc-firmware PRIVATE absent.cpp)
  return()
endif()
if(NOT EXISTS ${MDPC_TINYUSB}/src/tusb.h)
  message(FATAL_ERROR "MDPC_TINYUSB is '${MDPC_TINYUSB}', which has no src/tusb.h")
endif()
string(REPEAT "[0-9A-Fa-f]" 4 digits)
if(NOT MDPC_USB_ID MATCHES "^(${digits}):(${digits})$")
  message(FATAL_ERROR "MDPC_USB_ID is '${MDPC_USB_ID}', but must be two hexadecimal numbers, as in 1209:0001")
endif()
set(id MDPC_USB_VENDOR=0x${CMAKE_MATCH_1} MDPC_USB_PRODUCT=0x${CMAKE_MATCH_2})

set(sources tusb.c common/tusb_fifo.c device/usbd.c device/usbd_control.c
  portable/synopsys/dwc2/dcd_dwc2.c portable/synopsys/dwc2/dwc2_common.c)
list(TRANSFORM sources PREPEND ${MDPC_TINYUSB}/src/)
add_library(tinyusb STATIC ${sources})
target_include_directories(tinyusb SYSTEM PUBLIC ${MDPC_TINYUSB}/src ${CMAKE_CURRENT_SOURCE_DIR})
# Its warnings are not ours to mend. Where it recognises the processor, it answers a request that it does not know with
# a breakpoint if a debugger has been attached, as one has after flashing.
target_compile_options(tinyusb PRIVATE -w -U__ARM_ARCH_7EM__)

add_library(mdpc_usb OBJECT descriptors.cpp serial_class.cpp usb.cpp)
target_compile_definitions(mdpc_usb PRIVATE ${id})
target_link_libraries(mdpc_usb PUBLIC mdpc_frames tinyusb)
target_link_options(mdpc_usb INTERFACE LINKER:--wrap=usbd_control_xfer_cb)
target_link_libraries(mdpc-firmware PRIVATE mdpc_usb)
