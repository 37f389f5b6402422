#include "cli/age_plugin/advice.hpp"

#include "cli/advice.hpp"

namespace mdpc::internal::cli {

Error with_plugin_advice(const Error& error) {
  using enum Reason;
  switch (error.reason()) {
    case no_default_key:
    case no_default_recipient: return error.advised("; make one with `mdpc keygen`, or name its file in $MDPC_KEY");
    case no_public_half: return error.advised("; redirect the output of `mdpc pubkey` to that file");
    case passphrase_needed:
    case no_answer: return error.advised("; run `mdpc unlock` on a terminal first");
    case key_not_found:
      return error.advised("; name its file in $MDPC_KEY or its board in $MDPC_DEVICE, or run `mdpc unlock -i KEY`");
    case suite_not_for_age: return error.advised("; make another with `mdpc keygen -o KEY`");
    case several_boards: return error.advised("; `mdpc board list` shows them, and $MDPC_DEVICE names one");
    case no_board:
    case port_in_use:
    case signing_not_encryption_key: return error.advised("");
    default: return with_advice(error);
  }
}

}  // namespace mdpc::internal::cli
