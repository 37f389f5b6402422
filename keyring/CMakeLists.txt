# Where keys are, and who may have them. It knows no command line.
add_library(mdpc_keyring STATIC
  age/client.cpp
  age/identities.cpp
  age/unwrapping.cpp
  age/wrapping.cpp
  agent/agent_keys.cpp
  agent/client.cpp
  agent/held_board.cpp
  agent/holdings.cpp
  agent/server.cpp
  agent/service.cpp
  approval.cpp
  board/board.cpp
  board/board_keys.cpp
  board/connection.cpp
  board/discovery.cpp
  board/link.cpp
  default_key.cpp
  folder_list.cpp
  keyring.cpp
  made_up_passphrase.cpp
  passphrases.cpp
  public_key_files.cpp
  recipients.cpp
  secret_file.cpp
  secret_input.cpp
  secret_key_files.cpp
  secret_text.cpp
  signer_source.cpp
  terminal_prompter.cpp)
target_link_libraries(mdpc_keyring PUBLIC mdpc_formats PRIVATE mdpc_utf8proc)
mdpc_precompile_headers(mdpc_keyring <filesystem> <fmt/format.h>)
