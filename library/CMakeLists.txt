# libmdpc. It is a shared library in every build, so that all but its headers stays private.
include(CMakePackageConfigHelpers)

add_library(libmdpc SHARED
  c/boundary.cpp
  c/encryption.cpp
  c/keys.cpp
  c/options.cpp
  c/reports.cpp
  c/streams.cpp
  encryption.cpp
  errors.cpp
  keys.cpp
  operations.cpp)
mdpc_precompile_headers(libmdpc <set> <fmt/format.h>)
target_compile_definitions(libmdpc PRIVATE MDPC_VERSION="${MDPC_VERSION}")
target_include_directories(libmdpc PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# CMake would refuse this in a user's directory that has only C, as soon as any other directory has C++.
target_compile_features(libmdpc INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_17>)
target_link_libraries(libmdpc PRIVATE mdpc_keyring)
target_link_options(libmdpc PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(libmdpc PRIVATE LINKER:-z,nodelete)  # Each dlclose would lose the locked pages that it keeps.
set_target_properties(libmdpc PROPERTIES OUTPUT_NAME mdpc EXPORT_NAME mdpc SOVERSION 1 DYNAMIC ON)
install(FILES include/mdpc/mdpc.h include/mdpc/mdpc.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mdpc)

# Both descriptions find their files from where they lie, so an installed tree can be moved.
file(RELATIVE_PATH pkgconfig_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(mdpc.pc.in mdpc.pc @ONLY)
write_basic_package_version_file(mdpc-config-version.cmake COMPATIBILITY AnyNewerVersion)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/mdpc)
install(TARGETS libmdpc EXPORT mdpc)
install(EXPORT mdpc NAMESPACE mdpc:: FILE mdpc-config.cmake DESTINATION ${package_directory})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mdpc-config-version.cmake DESTINATION ${package_directory})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mdpc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
