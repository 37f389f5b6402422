// Why something failed, in a form that a program can act on.
#pragma once

#include <cstdint>

namespace mdpc::internal {

/// The kinds of failure. The values are the command's exit statuses.
enum class Failure : std::uint8_t {
  io = 1,        ///< A file could not be read or written, or would be overwritten.
  usage = 2,     ///< The request makes no sense.
  no_match = 3,  ///< No key, passphrase or PIN fits.
  damaged = 4,   ///< Damaged or malformed data or key, or past a limit.
  board = 5,     ///< The board is missing, refuses or stopped answering.
  signer = 6,    ///< The file is not signed, or is signed by someone who was not expected.
};

/// The hundreds of a reason are its Failure. The first of each hundred serves where no caller needs to know more.
enum class Reason : std::uint16_t {  // NOLINT(cert-int09-c,readability-enum-initial-value): see above.
  io = 100,
  already_exists,
  is_directory,
  no_default_key,
  no_default_recipient,
  no_public_half,  ///< The default key is there, but it is locked, and its .pub is not.
  out_of_memory,
  not_private,  ///< The directory for the agent's socket is not.
  no_reply,     ///< The other end of a socket is silent for too long.
  hung_up,
  no_place_in_memory,
  list_not_approved,  ///< And nobody can be asked to approve it.
  list_has_gone,      ///< The same.
  link_out_of_list,
  changed_meanwhile,

  usage = 200,
  research_suite,
  empty_passphrase,
  new_passphrase_needed,  ///< And nobody can be asked for it, as with the other three "needed".
  new_pin_needed,
  passphrase_beside_keys,
  no_home,  ///< So there is no place for a default key.
  suite_not_for_age,

  no_match = 300,
  for_other_key,    ///< The file is for a suite that was tried.
  for_other_suite,  ///< It is for none of them.
  wrong_passphrase,
  passphrase_needed,
  wrong_pin,
  pin_needed,
  not_in_agent,
  no_answer,      ///< The program that was to ask for a secret has failed, or was cancelled.
  key_not_found,  ///< One was sought by its fingerprint.

  damaged = 400,
  empty_input,
  not_mdpc,  ///< The input should be a ciphertext, and is nothing that we know.
  no_key_in_file,
  foreign_file,  ///< It is a file, or a key, of age, gpg or ssh.
  foreign_key,
  key_not_file,  ///< It is the first thing, and the second was wanted.
  file_not_key,
  secret_not_public,
  public_not_secret,
  signing_not_encryption_key,
  encryption_not_signing_key,
  saved_as_text,
  line_ends_converted,
  damaged_armor,
  wrapped_in_base64,
  damaged_key,
  damaged_header,
  damaged_segment,
  damaged_span,  ///< Its segments are intact, but its signatures, its stamp or its length are wrong.
  cut_short,
  stray_bytes,  ///< They follow a ciphertext that is otherwise whole.
  needs_later_release,
  past_limit,
  stale_public_key,  ///< A .pub is not that of the secret key beside it.

  board = 500,
  no_board,
  several_boards,
  no_such_port,
  port_in_use,
  empty_slot,
  damaged_key_store,

  signer = 600,
  not_signed,
  other_signer,
};

constexpr Failure failure_for(Reason reason) { return static_cast<Failure>(static_cast<unsigned>(reason) / 100); }

constexpr Reason general_reason(Failure failure) { return static_cast<Reason>(static_cast<unsigned>(failure) * 100); }

}  // namespace mdpc::internal
