# The board's own primitives. They are plain C++, so the host builds them too: for the virtual board's
# PBKDF2, and to test them beside OpenSSL.
add_library(mdpc_board_crypto STATIC keccak.cpp pbkdf2.cpp sha2.cpp soft_aes.cpp x25519.cpp)
target_include_directories(mdpc_board_crypto PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/../..)

add_library(mdpc_board_platform STATIC platform.cpp)
target_link_libraries(mdpc_board_platform PUBLIC mdpc_board_crypto)
