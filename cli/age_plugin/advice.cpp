#include "cli/age_plugin/advice.hpp"

#include "cli/advice.hpp"

namespace mdpc::internal::cli {

Error with_plugin_advice(const Error& error) {
  using enum Reason;
  switch (error.reason()) {
    case no_default_key:
    case no_default_recipient: return error.advised("; make one with `mdpc keygen`, or name its file in $MDPC_KEY");
    case no_public_half: return error.advised("; redirect the output of `mdpc pubkey` to that file");
    case no_answer: return error.advised("; run `mdpc unlock` on a terminal first");
    case pin_needed: return error.advised("; type it at `mdpc unlock --device PORT`");
    case key_not_found:
      return error.advised(
          "; it must be the default key or that of $MDPC_KEY, in the agent after `mdpc unlock -i KEY`, or on the board "
          "of $MDPC_DEVICE");
    case suite_not_for_age: return error.advised("; make another with `mdpc keygen -o KEY`");
    case several_boards: return error.advised("; `mdpc board list` shows them, and $MDPC_DEVICE names one");

    // For these, mdpc's own advice names no flag.
    case not_private:
    case no_reply:
    case foreign_key:
    case secret_not_public:
    case wrapped_in_base64:
    case stale_public_key:
    case no_such_port:
    case damaged_key_store: return with_advice(error);
    default: return error.advised("");
  }
}

}  // namespace mdpc::internal::cli
