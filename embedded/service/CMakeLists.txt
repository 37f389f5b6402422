# The board's service. The firmware and the host's virtual board both include this file.
add_library(mdpc_service STATIC
  journal.cpp
  key_store.cpp
  pin_key.cpp
  remains.cpp
  responder.cpp
  self_test.cpp
  service.cpp
  service_keys.cpp
  service_messages.cpp)
target_link_libraries(mdpc_service PUBLIC mdpc_frames PRIVATE mdpc_board_crypto)
set_source_files_properties(service.cpp PROPERTIES COMPILE_DEFINITIONS MDPC_VERSION="${MDPC_VERSION}")
