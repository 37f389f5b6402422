# scripts/evidence.sh builds and runs the first. In any other build it refuses to run.
add_executable(tracked EXCLUDE_FROM_ALL tracked.cpp)
target_link_libraries(tracked PRIVATE mdpc_keyring mdpc_service)

add_executable(timing timing.cpp)
target_link_libraries(timing PRIVATE mdpc_formats)

# The tracer knows only x86-64, and decodes its instructions with Zydis.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  find_package(zydis 4 QUIET)
endif()
if(zydis_FOUND)
  add_executable(traced trace/instruction.cpp trace/lockstep.cpp trace/operations.cpp trace/planted.cpp
                        trace/symbols.cpp trace/traced.cpp trace/tracee.cpp)
  target_link_libraries(traced PRIVATE mdpc_formats Zydis::Zydis)
  set_target_properties(traced PROPERTIES DYNAMIC ON)  # Debian has no static Zydis.
endif()
