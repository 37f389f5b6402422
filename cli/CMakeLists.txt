# What both programs are made of.
add_library(mdpc_program STATIC
  advice.cpp
  age_habits.cpp
  command_line.cpp
  key_options.cpp
  output.cpp
  program.cpp
  report.cpp
  session.cpp
  suggestions.cpp
  terminal_text.cpp)
target_link_libraries(mdpc_program PUBLIC mdpc_keyring PRIVATE CLI11::CLI11 mdpc_spdlog)
target_compile_definitions(mdpc_program PRIVATE MDPC_VERSION="${MDPC_VERSION}")
# These compile CLI11 and spdlog, which call the system. tests/layers/ must be able to tell that from our own code.
set_source_files_properties(command_line.cpp report.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
mdpc_precompile_headers(mdpc_program <filesystem> <fmt/format.h>)

# Every file in commands/ is a command. Nothing refers to one, so they are objects: a linker would leave them in an
# archive. As objects they also let tests/faults link the very same program again.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_library(mdpc_cli OBJECT
  audiences.cpp
  bench/chart.cpp
  bench/kem.cpp
  bench/stream.cpp
  bench/suite_figures.cpp
  bench/svg.cpp
  board_options.cpp
  common_options.cpp
  duration.cpp
  edit/edited_file.cpp
  edit/next_recipients.cpp
  edit/next_signer.cpp
  edit/rescue.cpp
  edit/reviser.cpp
  encrypter.cpp
  files/conversion.cpp
  files/encrypted_files.cpp
  files/file_kinds.cpp
  files/file_list.cpp
  files/file_options.cpp
  files/file_queue.cpp
  files/input_list.cpp
  files/inputs_to_outputs.cpp
  files/output_plan.cpp
  files/update.cpp
  folder_lists.cpp
  json.cpp
  lock_out_guard.cpp
  losses.cpp
  main.cpp
  progress.cpp
  replaced_ciphertext.cpp
  signer_check.cpp
  signing_options.cpp
  table.cpp
  ${commands})
if(NOT MDPC_RESEARCH)
  target_sources(mdpc_cli PRIVATE bench/no_decoders.cpp)
endif()
target_link_libraries(mdpc_cli PUBLIC mdpc_program nlohmann_json::nlohmann_json)
mdpc_precompile_headers(mdpc_cli <filesystem> <fmt/format.h> <nlohmann/json.hpp>)

add_executable(mdpc)
target_link_libraries(mdpc PRIVATE mdpc_cli)

add_library(mdpc_age_plugin OBJECT age_plugin/advice.cpp age_plugin/conversation.cpp age_plugin/key_lines.cpp
                                   age_plugin/main.cpp)
target_link_libraries(mdpc_age_plugin PUBLIC mdpc_program)
add_executable(age-plugin-mdpc)
target_link_libraries(age-plugin-mdpc PRIVATE mdpc_age_plugin)

set_target_properties(mdpc age-plugin-mdpc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
