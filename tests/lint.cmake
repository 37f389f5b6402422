# Targets for scripts/lint.sh, which are never built. clang-tidy spends a quarter of a minute on the standard headers of
# each unit, however short that is. So it reads the tests' small programs as two units.

# Joins the sources of some targets, and gives the function that each of them defines a new name in each source.
function(mdpc_join_for_lint name function)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL)
  set_target_properties(${name} PROPERTIES UNITY_BUILD_UNIQUE_ID ${function})
  foreach(target ${ARGN})
    get_target_property(sources ${target} SOURCES)
    get_target_property(directory ${target} SOURCE_DIR)
    list(TRANSFORM sources PREPEND ${directory}/)
    target_sources(${name} PRIVATE ${sources})
    target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${name} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
    target_compile_options(${name} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_OPTIONS>)
  endforeach()
endfunction()

mdpc_join_for_lint(lint_fuzzers fuzz fuzz_armor_objects fuzz_header_objects fuzz_keys_objects fuzz_replies_objects
  fuzz_requests_objects fuzz_segments_objects)
mdpc_join_for_lint(lint_programs main agreement failure_rate m0_estimate m4_estimate mdpc_m4 mdpc_wanted open_file
  paper_estimate residue_tests search_dump timing tracked)
