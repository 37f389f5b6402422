# scripts/evidence.sh runs these. They need Clang, and fuzzer-no-link among MDPC_SANITIZE; other builds can only compile them.
set(fuzzers armor keys header segments spans requests replies agent age)
foreach(name ${fuzzers})
  add_library(fuzz_${name}_objects OBJECT EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(fuzz_${name}_objects PUBLIC mdpc_keyring mdpc_service)
endforeach()
if(NOT MDPC_SANITIZE MATCHES fuzzer-no-link)
  return()
endif()

# No secret steers the cryptography, so its branches could not guide a fuzzer, and counting them would slow it.
foreach(unguided mdpc_core mdpc_board_crypto unit_tests)
  target_compile_options(${unguided} PRIVATE -fno-sanitize=fuzzer-no-link)
endforeach()
foreach(name ${fuzzers})
  add_executable(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_${name}_objects)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
