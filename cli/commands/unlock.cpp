// `mdpc unlock`: hands keys or a board's PIN to the agent. The agent is this same command, run with a hidden option.
#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/duration.hpp"
#include "cli/hung_agent.hpp"
#include "cli/json.hpp"
#include "cli/key_options.hpp"
#include "cli/table.hpp"
#include "host/daemon.hpp"
#include "host/text.hpp"
#include "keyring/agent/holdings.hpp"
#include "keyring/agent/server.hpp"
#include "keyring/default_key.hpp"

namespace mdpc::internal::cli {
namespace {

/// For the seeds, and for the scratch, the stack and the buffers of a request.
constexpr std::size_t agents_locked_bytes = std::size_t{2} << 20;

std::string suite_held_in(const agent::HeldKey& key) {
  return key.suite_id == signing_suite.id ? std::string{signing_suite.name} : suite_name(key.suite_id);
}

Json json_of(const agent::HeldKey& key) {
  Json object{{"kind", key.id.is_on_board ? "board" : "key"},
              {"suite", suite_held_in(key)},
              {"fingerprint", fingerprint_text(key.id.fingerprint)},
              {"seconds_left", key.seconds}};
  if (!key.name.empty()) { object["name"] = key.name; }
  if (key.id.is_on_board) { object.update({{"device", key.port}, {"slot", key.slot}}); }
  return object;
}

std::vector<std::string> row_of(const agent::HeldKey& key) {
  const std::string place = key.id.is_on_board ? fmt::format(" in slot {} of {}", key.slot, printable(key.port)) : "";
  return {duration_text(key.seconds) + " left", suite_held_in(key), key_title(key.id.fingerprint, key.name) + place};
}

class UnlockCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_secret_keys(syntax, keys_);
    syntax.value("--device", "PORT", keys_.board.port, "Unlock the board at PORT, or auto");
    declare_slot_and_pin(syntax, keys_.board, "Unlock only this slot's key");
    syntax.value("--for", "DURATION", duration_, "Forget after so long, such as 30s, 15m or 8h; default 1h");
    syntax.flag("--list", list_, "Show what is unlocked, and for how long");
    syntax.flag("--json", json_, "Print the list as JSON").needs("--json", "--list");
    syntax.value("--serve", "", serve_, "");
    syntax.usage(
        "unlock [-i KEY]... [--device PORT] [--for DURATION]\n"
        "       mdpc unlock --list [--json]",
        fmt::format("It asks once, and an agent then serves every command until `mdpc lock`, or until the time is up.\n"
                    "Without -i or --device it unlocks the default key.\n{}",
                    default_key_note));
  }

  int run(Session& session) override {
    if (serve_) {
      agent::serve(session.kernels(), become_daemon(agent::process_name));
    } else if (list_) {
      list(session);
    } else {
      unlock(session);
    }
    return 0;
  }

 private:
  bool names_board() const { return keys_.board.port || keys_.board.slot || keys_.board.pin_file; }

  void list(const Session& session) const {
    if (!keys_.key_files.empty() || keys_.passphrase_file || names_board() || duration_) {
      throw Error{Reason::usage, "--list unlocks nothing, and takes no option but --json"};
    }
    std::vector<Json> objects;
    std::vector<std::vector<std::string>> rows;
    for (const agent::HeldKey& key : agent::Client{}.list()) {
      objects.push_back(json_of(key));
      rows.push_back(row_of(key));
    }
    if (rows.empty() && !json_) { return report_result("Nothing is unlocked."); }
    session.print(bytes_of(json_ ? format_json(objects) : format_table("rll", rows)));
  }

  std::uint32_t seconds() const {
    if (const auto seconds = seconds_in(duration_.value_or("1h"), agent::max_seconds)) { return *seconds; }
    throw Error{Reason::usage, fmt::format("--for takes a time from 1s to 365d, such as 30s, 15m or 8h, not '{}'",
                                           printable(duration_.value_or("")))};
  }

  /// As for a decryption, the board of $MDPC_DEVICE comes after the default key.
  bool wants_board() const {
    if (names_board()) { return true; }
    return keys_.key_files.empty() && !has_key_in_environment() && environment(device_variable) && !has_default_key();
  }

  void unlock(Session& session) const {
    const std::uint32_t time = seconds();
    const agent::Client client;
    ask_or_kill(client, [&] { client.list(); });  // Nobody should type a passphrase for an agent that cannot take it.

    std::vector<agent::Holding> holdings;
    const bool with_board = wants_board();
    if (!keys_.key_files.empty() || !with_board) {
      holdings = agent::holdings_of(session.prompter(), *open_key_files(session, keys_, std::nullopt), time);
    }
    if (with_board) {
      std::ranges::move(agent::holdings_of(session.key_context(), keys_.board, time), std::back_inserter(holdings));
    }

    if (!environment("MDPC_AGENT").value_or("/").starts_with('/')) {
      report_warning("$MDPC_AGENT is a relative path, so `mdpc lock` finds this agent only from this directory");
    }
    if (!can_lock_memory(agents_locked_bytes)) {
      report_warning("the agent may lock too little memory to keep its keys out of swap; raise `ulimit -l` to 8192");
    }
    for (const agent::Holding& holding : holdings) {
      try {
        client.hold(holding, {agent::process_name, "unlock", "--serve=stdin"});
      } catch (const Error& error) {
        const bool signs = holding.key.suite_id == signing_suite.id;
        throw error.with_remark(signs ? "If an earlier mdpc started that agent, run `mdpc lock` first" : "");
      }
      report_detail(fmt::format("{} holds {} for {}", client.name(),
                                key_title(holding.key.id.fingerprint, holding.key.name), duration_text(time)));
    }
  }

  KeyChoice keys_;
  std::optional<std::string> duration_;
  bool list_ = false;
  bool json_ = false;
  std::optional<std::string> serve_;
};

const CommandEntry unlock_entry{"unlock", 75, "Ask once for a passphrase or PIN, and keep the key ready",
                                make_command<UnlockCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
