// `mdpc lock`.
#include "cli/command.hpp"
#include "cli/hung_agent.hpp"

namespace mdpc::internal::cli {
namespace {

class LockCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    syntax.usage("lock", "The agent then exits. To lock a key's file with a passphrase, use `mdpc passwd`.");
  }

  int run(Session& /*session*/) override {
    const agent::Client client;
    ask_or_kill(client, [&] { client.forget(); });
    return 0;
  }
};

const CommandEntry lock_entry{"lock", 76, "Make the agent forget all that was unlocked", make_command<LockCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
