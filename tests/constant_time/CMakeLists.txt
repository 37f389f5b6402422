# scripts/evidence.sh builds and runs the first. In any other build it refuses to run.
add_executable(tracked EXCLUDE_FROM_ALL tracked.cpp)
target_link_libraries(tracked PRIVATE mdpc_keyring)

add_executable(timing timing.cpp)
target_link_libraries(timing PRIVATE mdpc_formats)
