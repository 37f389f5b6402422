# The image. It links against no allocator and no system calls, so any use of either fails here.
add_executable(mdpc-firmware
  aes.cpp clocks.cpp cryp.cpp firmware.cpp line.cpp random.cpp startup.cpp store_flash.cpp system.cpp usart.cpp)
add_subdirectory(usb)
target_link_libraries(mdpc-firmware PRIVATE mdpc_service mdpc_board_platform mdpc_board_crypto c_nano gcc)
target_link_options(mdpc-firmware PRIVATE
  -nostdlib -T${CMAKE_CURRENT_SOURCE_DIR}/firmware.ld LINKER:--gc-sections,--print-memory-usage)
set_target_properties(mdpc-firmware PROPERTIES
  SUFFIX .elf
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/firmware.ld)

add_custom_command(TARGET mdpc-firmware POST_BUILD
  COMMAND ${CMAKE_OBJCOPY} -O binary mdpc-firmware.elf mdpc-firmware.bin
  COMMAND ${CMAKE_OBJCOPY} -O ihex mdpc-firmware.elf mdpc-firmware.hex
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
