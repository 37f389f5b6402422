# The real programs' objects, with their calls into the C library passing through faults.cpp. Only in a static build
# do those include the allocations of libstdc++, OpenSSL and libsodium.
add_library(mdpc_faults OBJECT faults.cpp)
target_include_directories(mdpc_faults PRIVATE ${PROJECT_SOURCE_DIR})
if(NOT MDPC_STATIC)
  return()
endif()

add_executable(mdpc-faulty)
target_link_libraries(mdpc-faulty PRIVATE mdpc_cli mdpc_faults)
add_executable(age-plugin-faulty)
target_link_libraries(age-plugin-faulty PRIVATE mdpc_age_plugin mdpc_faults)
foreach(call open openat readv writev fsync renameat2 linkat unlinkat fchmod close nanosleep clock_gettime
             fstatfs syncfs sync_file_range mkdir futimens readdir fcntl mprotect madvise mlock
             malloc calloc realloc mmap pthread_create main)
  target_link_options(mdpc-faulty PRIVATE LINKER:--wrap=${call})
  target_link_options(age-plugin-faulty PRIVATE LINKER:--wrap=${call})
endforeach()
