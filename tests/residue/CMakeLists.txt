# Sanitizers keep memory and copies of their own.
if(MDPC_SANITIZE)
  return()
endif()

add_library(mdpc_wanted STATIC wanted.cpp wanted_signing.cpp)
target_link_libraries(mdpc_wanted PUBLIC mdpc_formats)

add_executable(search_dump search_dump.cpp)
target_link_libraries(search_dump PRIVATE mdpc_wanted)

add_executable(residue_tests age_residue_test.cpp board_residue_test.cpp library_residue_test.cpp residue_test.cpp
                             signing_residue_test.cpp snapshot.cpp)
target_link_libraries(residue_tests PRIVATE mdpc_wanted mdpc_keyring mdpc_service mdpc_board_crypto libmdpc mdpc_catch2)
set_target_properties(residue_tests PROPERTIES DYNAMIC ON)  # So that it can stand in for the C library's free.
add_test(NAME residue COMMAND residue_tests --warn NoAssertions)
