# Bytes at rest and on the wire. The board's frames are freestanding, and board/ builds them for both ends.
add_subdirectory(board)

add_library(mdpc_formats STATIC
  age/bech32.cpp
  age/command.cpp
  age/keys.cpp
  age/wrapped_key.cpp
  agent/message.cpp
  agent/payloads.cpp
  armor/base64_decoder.cpp
  armor/ciphertext.cpp
  armor/foreign.cpp
  armor/lookalikes.cpp
  armor/markers.cpp
  armor/reader.cpp
  armor/skim.cpp
  armor/text.cpp
  armor/writer.cpp
  file/ciphertext.cpp
  file/encryption.cpp
  file/header.cpp
  file/header_salvage.cpp
  file/inspection.cpp
  file/payload.cpp
  file/rekey.cpp
  file/size.cpp
  file/stanza_search.cpp
  file/stanzas.cpp
  file/stored_file.cpp
  keys/key_file.cpp
  keys/key_identity.cpp
  keys/key_name.cpp
  keys/key_recipient.cpp
  keys/keys.cpp
  message/batches.cpp
  message/identity_search.cpp
  message/last_segment.cpp
  message/local_key.cpp
  message/message.cpp
  message/passphrase.cpp
  message/salvage.cpp
  message/salvaged_data.cpp
  message/segment_locator.cpp
  message/segment_search.cpp
  message/segment_stream.cpp
  message/suite_ids.cpp
  signature/expected_signers.cpp
  signature/signing_key.cpp
  signature/span.cpp
  signature/span_salvage.cpp
  signature/span_stream.cpp)
target_link_libraries(mdpc_formats PUBLIC mdpc_host mdpc_frames PRIVATE mdpc_sodium mdpc_utf8proc)
mdpc_precompile_headers(mdpc_formats <fmt/format.h>)
