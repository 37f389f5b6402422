#include "cli/advice.hpp"

namespace mdpc::internal::cli {
namespace {

/// Each continues the sentence of its cause.
std::string_view advice_for(Reason reason) {
  using enum Reason;
  switch (reason) {
    case already_exists: return "; use -f to replace it, or choose another name";
    case is_directory: return "; name a file";
    case no_default_key: return "; name a key with -i, or make one with `mdpc keygen`";
    case no_default_recipient: return "; name a key with -r, or make one with `mdpc keygen`";
    case no_public_half: return "; redirect the output of `mdpc pubkey` to that file, or name a key with -r";
    case not_private: return "; remove it, or name another socket in $MDPC_AGENT";
    case no_place_in_memory: return "; set $XDG_RUNTIME_DIR to one, or use --exec, which needs none";
    case list_has_gone:
      return "; restore it, or run this on a terminal to approve that, or name the recipients with -r";
    case link_out_of_list: return "; if you mean that, give the real path, or name the recipients with -r";
    case changed_meanwhile: return "; try again";
    case no_reply: return "; `mdpc lock` ends it";

    case research_suite: return ". To use it anyway, add --allow-insecure";
    case passphrase_beside_keys: return "; leave out --add";
    case passphrase_needed:
      return ", and there is no terminal to ask on; use --passphrase-file or $MDPC_ASKPASS, or for a key `mdpc unlock`";
    case new_passphrase_needed: return ", and there is no terminal to ask on; use --passphrase-file";
    case pin_needed: return ", and there is no terminal to ask on; use --pin-file";
    case new_pin_needed: return ", and there is no terminal to ask on; use --new-pin-file";

    case not_in_agent: return "; give it to the agent with `mdpc unlock -i KEY`, or name its file";
    case for_other_key: return "; name the right one with -i";
    case for_other_suite: return "; name the right key with -i";

    case not_mdpc: return ". A binary raw message needs decrypt --raw";
    case foreign_key: return "; make a key with `mdpc keygen`";
    case key_not_file: return "; give keys with -i";
    case secret_not_public: return ", or get it with `mdpc pubkey`";
    case signing_not_encryption_key: return ", and goes with --sign or --from";
    case encryption_not_signing_key: return "; such keys come from `mdpc keygen --signing`";
    case wrapped_in_base64: return ", with `base64 -d`";
    case saved_as_text: return "; encrypt again with -o or --armor";
    case line_ends_converted: return ", or use --armor";
    case damaged_header: return ". If the stanza for your key is intact, decrypt --salvage recovers the data";
    case stray_bytes: return ", and decrypt --salvage gives exactly those";
    case damaged_span: return "; decrypt --salvage gives the spans that are rightly signed";
    case damaged_segment: return ", and decrypt --salvage goes on past it";
    case stale_public_key: return "; `mdpc pubkey` prints that key's";

    case no_board: return ", or name its port with --device";
    case several_boards: return "; `mdpc board list` shows them, and --device names one";
    case port_in_use:
      return ". If that is a --raw command in the same pipeline, it keeps the board until its last byte: put a file "
             "between the two, or leave out --raw";
    case no_such_port: return "; `mdpc board list` looks for boards";
    case empty_slot: return "; `mdpc board info` lists the keys";
    case damaged_key_store: return "; `mdpc board wipe` empties it, so that the board can take keys again";
    default: return "";
  }
}

}  // namespace

Error with_advice(const Error& error) { return error.advised(advice_for(error.reason())); }

}  // namespace mdpc::internal::cli
