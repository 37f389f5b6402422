# All that is for study. It adds rows to the catalogue, one benchmark, and one header to the library.
# firmware/ is no part of this build: embedded/CMakeLists.txt takes it.

# The papers' other schemes and decoders. Like core they are freestanding, but they may take variable time.
add_library(mdpc_research STATIC
  bare_kem.cpp
  qc/column_decoders.cpp
  qc/constant_weight.cpp
  qc/decoders.cpp
  qc/kems.cpp
  qc/passes.cpp
  qc/shifts.cpp
  qc/trapdoor.cpp
  qc/trial.cpp
  qc/tuning.cpp
  rank/blake2.cpp
  rank/drankula.cpp
  rank/field.cpp
  rank/gabidulin.cpp
  rank/ideal.cpp
  rank/lake.cpp
  rank/ouroboros.cpp
  rank/rqc.cpp
  rank/sampling.cpp
  rank/solver.cpp
  rank/subspace.cpp
  rank/support_recovery.cpp
  srivastava/alternant.cpp
  srivastava/encoder.cpp
  srivastava/extension.cpp
  srivastava/kem.cpp
  srivastava/key.cpp)
target_link_libraries(mdpc_research PUBLIC mdpc_core)
mdpc_precompile_headers(mdpc_research)

# A program that links mdpc_research gets this catalogue as an object file. The linker then has no reason to take
# core/kem/product_only.cpp out of core's archive.
add_library(mdpc_research_catalogue OBJECT catalogue.cpp)
target_link_libraries(mdpc_research_catalogue PRIVATE mdpc_core)
target_link_libraries(mdpc_research INTERFACE $<TARGET_OBJECTS:mdpc_research_catalogue>)
add_dependencies(mdpc_research mdpc_research_catalogue)

add_library(mdpc_research_bench STATIC bench/curves.cpp bench/merge.cpp bench/plan.cpp bench/results.cpp bench/run.cpp)
target_link_libraries(mdpc_research_bench PRIVATE mdpc_research mdpc_cli)
mdpc_precompile_headers(mdpc_research_bench <filesystem> <fmt/format.h> <nlohmann/json.hpp>)
target_link_libraries(mdpc PRIVATE mdpc_research_bench)
target_link_libraries(age-plugin-mdpc PRIVATE mdpc_research)  # It uses no such key, but one may share a file with others.

target_sources(libmdpc PRIVATE library/niederreiter.cpp)
target_include_directories(libmdpc PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/library/include>)
target_link_libraries(libmdpc PRIVATE mdpc_research)
install(FILES library/include/mdpc/research.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mdpc)
