find_package(Catch2 REQUIRED)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3 OR (TARGET Catch2::Catch2WithMain AND NOT CMAKE_CROSSCOMPILING))
  add_library(mdpc_catch2 INTERFACE)
  target_link_libraries(mdpc_catch2 INTERFACE Catch2::Catch2WithMain)
else()
  add_library(mdpc_catch2 STATIC unit/catch2_main.cpp)
  target_link_libraries(mdpc_catch2 PUBLIC Catch2::Catch2)
  target_compile_options(mdpc_catch2 PRIVATE -O0 -fno-sanitize=all)
endif()

# In these unrolled kernels, the checks of each pointer take a minute to compile. AddressSanitizer still sees every access.
if(MDPC_SANITIZE MATCHES undefined)
  set_property(SOURCE ../core/kernels/x86/aesni.cpp ../core/kernels/x86/vaes.cpp ../core/kernels/x86/avx512_aes.cpp
               TARGET_DIRECTORY mdpc_core
               APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=alignment,null,object-size,pointer-overflow)
endif()

add_subdirectory(stand_ins)
add_subdirectory(constant_time)
add_subdirectory(faults)
add_subdirectory(m4)
add_subdirectory(residue)

add_executable(unit_tests
  unit/age_test.cpp
  unit/agent_test.cpp
  unit/armor_test.cpp
  unit/board_crypto_test.cpp
  unit/decoder_test.cpp
  unit/encryption_test.cpp
  unit/frame_test.cpp
  unit/header_test.cpp
  unit/kernels_test.cpp
  unit/key_store_test.cpp
  unit/keyring_test.cpp
  unit/keys_test.cpp
  unit/known_answers_test.cpp
  unit/locked_memory_test.cpp
  unit/many_files_test.cpp
  unit/mldsa_test.cpp
  unit/pump_test.cpp
  unit/ring_test.cpp
  unit/salvage_test.cpp
  unit/segment_search_test.cpp
  unit/segments_test.cpp
  unit/service_test.cpp
  unit/signed_file_test.cpp
  unit/skipped_text_test.cpp
  unit/spans_test.cpp
  unit/stream_edges_test.cpp
  unit/suite_test.cpp)
target_link_libraries(unit_tests PRIVATE mdpc_service mdpc_keyring mdpc_board_crypto mdpc_crypto mdpc_tested_kernels
                                         mdpc_catch2)
target_compile_definitions(unit_tests PRIVATE MDPC_VECTORS="${CMAKE_CURRENT_SOURCE_DIR}/vectors/v1")
target_compile_options(unit_tests PRIVATE -O1)  # Test code takes longer to optimise than to run.
if(MDPC_SANITIZE OR CMAKE_CROSSCOMPILING)
  target_compile_definitions(unit_tests PRIVATE MDPC_SLOWED)
endif()

function(mdpc_add_topics)
  foreach(topic ${ARGN})
    add_test(NAME ${topic} COMMAND unit_tests [${topic}] --warn NoAssertions)
  endforeach()
endfunction()
mdpc_add_topics(age agent armor board-crypto decoder encryption frame kernels key-store keyring keys known-answers
                many-files memory mldsa pump ring salvage segments service signing suite)

# Apart, because it links the shared library, as an outside program does.
add_executable(library_tests unit/c_allocation_test.cpp unit/c_arguments_test.cpp unit/c_callbacks_test.cpp
                             unit/c_files_test.cpp unit/c_keys_test.cpp unit/library_test.cpp)
target_link_libraries(library_tests PRIVATE libmdpc mdpc_catch2 Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(library_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(library_tests PRIVATE MDPC_VECTORS="${CMAKE_CURRENT_SOURCE_DIR}/vectors/v1")
target_compile_definitions(library_tests PRIVATE MDPC_RESEARCH=$<BOOL:${MDPC_RESEARCH}>)
target_compile_options(library_tests PRIVATE -O0)
set_target_properties(library_tests PROPERTIES DYNAMIC ON)
add_test(NAME library COMMAND library_tests --warn NoAssertions)

# tests/install/ builds these by themselves. Here they only get a compile command, for the lint.
foreach(program outside release_0_1)
  add_library(${program} OBJECT EXCLUDE_FROM_ALL install/${program}/main.cpp)
  target_link_libraries(${program} PRIVATE libmdpc)
endforeach()

add_subdirectory(fuzz)

add_executable(open_file keyring/open_file.cpp)
target_link_libraries(open_file PRIVATE mdpc_keyring)

add_executable(mldsa_ours mldsa/ours.cpp)
target_link_libraries(mldsa_ours PRIVATE mdpc_formats)

add_executable(failure_rate tools/failure_rate.cpp)
target_link_libraries(failure_rate PRIVATE mdpc_formats)

if(MDPC_RESEARCH)
  add_subdirectory(../research/tests ../research/tests)
endif()
if(MDPC_LINT)
  include(lint.cmake)
endif()
