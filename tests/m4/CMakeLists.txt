# The tool that measures the Cortex-M4's code on Unicorn. Sanitizers would slow it, and cannot see into that code.
find_path(unicorn_INCLUDE_DIR unicorn/unicorn.h)
find_library(unicorn_LIBRARY unicorn)
if(MDPC_SANITIZE OR NOT unicorn_INCLUDE_DIR OR NOT unicorn_LIBRARY)
  return()
endif()

add_library(mdpc_m4 STATIC image.cpp machine.cpp pricing.cpp ../../embedded/estimate/job.cpp)
target_include_directories(mdpc_m4 SYSTEM PRIVATE ${unicorn_INCLUDE_DIR})
target_link_libraries(mdpc_m4 PUBLIC mdpc_formats mdpc_frames mdpc_board_crypto ${unicorn_LIBRARY} Threads::Threads)

add_executable(m4_estimate checks.cpp main.cpp)
add_executable(agreement agreement.cpp)
set(tools m4_estimate agreement)
if(MDPC_RESEARCH)
  add_executable(paper_estimate paper.cpp ../../embedded/research/paper_job.cpp)
  add_executable(m0_estimate m0.cpp)
  list(APPEND tools paper_estimate m0_estimate)
endif()
foreach(tool ${tools})
  target_link_libraries(${tool} PRIVATE mdpc_m4)
  set_target_properties(${tool} PROPERTIES DYNAMIC ON)  # Distributions' Unicorn is meant to be shared.
endforeach()
