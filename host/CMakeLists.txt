# What a hosted program needs, and the only place that names a system call.
add_library(mdpc_host STATIC
  child.cpp
  daemon.cpp
  error.cpp
  files/descriptor.cpp
  files/direct_writer.cpp
  files/directories.cpp
  files/files_in_use.cpp
  files/input_file.cpp
  files/mapped_file.cpp
  files/memory_files.cpp
  files/new_directories.cpp
  files/original_file.cpp
  files/output_file.cpp
  files/replaced_files.cpp
  files/replacement.cpp
  files/second_mount.cpp
  files/shared_sync.cpp
  files/staged_file.cpp
  files/status.cpp
  files/temporary_name.cpp
  files/transfer.cpp
  huge_pages.cpp
  key_text.cpp
  locked_pages.cpp
  machine.cpp
  memory.cpp
  process.cpp
  pseudo_terminal.cpp
  serial_port.cpp
  sha2.cpp
  socket.cpp
  socket_server.cpp
  status_line.cpp
  streams/pump.cpp
  terminal.cpp
  text.cpp
  threads.cpp
  usb_ports.cpp
  workers.cpp)
target_link_libraries(mdpc_host PUBLIC mdpc_core mdpc_fmt Threads::Threads PRIVATE mdpc_crypto mdpc_sodium mdpc_utf8proc)
mdpc_precompile_headers(mdpc_host <filesystem> <fmt/format.h>)

# core calls these, but a linker has passed this archive by the time it reads core's. An object file is always taken.
add_library(mdpc_host_primitives OBJECT edwards_map.cpp primitives.cpp)
target_link_libraries(mdpc_host_primitives PRIVATE mdpc_core mdpc_crypto mdpc_sodium)
target_compile_definitions(mdpc_host_primitives PRIVATE MDPC_STATIC=$<BOOL:${MDPC_STATIC}>)
target_link_libraries(mdpc_host INTERFACE $<TARGET_OBJECTS:mdpc_host_primitives>)
add_dependencies(mdpc_host mdpc_host_primitives)

include(CheckCXXSymbolExists)
check_cxx_symbol_exists(renameat2 stdio.h MDPC_HAS_RENAMEAT2)
target_compile_definitions(mdpc_host PRIVATE MDPC_HAS_RENAMEAT2=$<BOOL:${MDPC_HAS_RENAMEAT2}>)
