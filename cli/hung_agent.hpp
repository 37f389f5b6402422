// An agent that does not answer cannot be told to forget, and is in the way of a new one.
#pragma once

#include "cli/report.hpp"
#include "keyring/agent/client.hpp"

namespace mdpc::internal::cli {

/// Makes a request, and kills the agent if that gets no answer.
template <typename Request>
void ask_or_kill(const agent::Client& client, Request request) {
  try {
    request();
  } catch (const Error& error) {
    if (error.reason() != Reason::no_reply) { throw; }
    if (!concerning(client.name(), [&] { return client.kill(); })) {
      throw error.advised(", and may still hold its keys; end it where it runs, with `pkill -KILL mdpc-agent`");
    }
    report_warning(client.name() + ": it did not answer, so it was killed, and its keys are forgotten");
  }
}

}  // namespace mdpc::internal::cli
