#include "cli/age_plugin/conversation.hpp"

#include "cli/age_plugin/advice.hpp"
#include "host/files/input_file.hpp"
#include "host/text.hpp"
#include "keyring/age/state_machines.hpp"

namespace mdpc::internal::cli {

void converse_with_age(Session& session, const std::string& state_machine) {
  const bool wraps = state_machine == "recipient-v1";
  if (!wraps && state_machine != "identity-v1") {
    throw Error{Reason::usage, fmt::format("it knows the state machines recipient-v1 and identity-v1, and not '{}'",
                                           printable(state_machine))};
  }
  InputFile from{"-"};
  OutputFile to{Destination{"-"}, OutputFile::Readers::owner, false};
  age::Client client{{from, to, [&] { return to.has_lost_reader(); }}, with_plugin_advice};
  try {
    wraps ? age::wrap_file_keys(session.kernels(), client) : age::unwrap_file_keys(session.kernels(), client);
  } catch (const age::Breakdown& breakdown) { throw Error{breakdown.reason, breakdown.what()}; }
  to.commit();
}

}  // namespace mdpc::internal::cli
