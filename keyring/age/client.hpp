// The program that has started the plugin, such as age. It says what it wants, then the plugin has its turn, and the
// client answers each of the plugin's commands. People are reached only through it.
#pragma once

#include <functional>
#include <set>

#include "formats/age/command.hpp"
#include "keyring/prompter.hpp"

namespace mdpc::internal::age {

/// Of all that a client asks for in one run.
inline constexpr std::size_t max_requests = 100'000;
inline constexpr std::uint64_t max_request_bytes = std::uint64_t{64} << 20;

/// Of recipients and identities together.
inline constexpr std::size_t max_keys = 1024;

/// The client has gone, or has broken the protocol or a limit. This is no Error, so that no search for a key goes on.
struct Breakdown : std::runtime_error {
  explicit Breakdown(const Error& cause) : std::runtime_error{cause.what()}, reason{cause.reason()} {}
  Reason reason;
};

/// An `error` command. `culprit` is like "identity 0", or is "internal".
struct Complaint {
  std::string culprit;
  Error cause;
};

class Client final : public Prompter {
 public:
  struct Ends {
    Source& from;
    Sink& to;
    std::function<bool()> has_left;  ///< Whether nobody reads from `to` any more.
  };
  /// Adds what a user can do about an error.
  using Advise = std::function<Error(const Error&)>;

  Client(const Ends& ends, Advise advise) : ends_{ends}, reader_{ends.from}, advise_{std::move(advise)} {}

  // Each of these throws Breakdown, and so do the questions below.

  /// The client's turn: gives `take` each command before `done`.
  void read_requests(const std::function<void(const Command&)>& take);

  /// Sends a result, which the client must accept.
  void deliver(const std::string& words, ByteView body = {});
  void complain(const Complaint& complaint);

  /// Has the client show why a key cannot be used, once in a run. Unlike a complaint, it leaves age to try other keys.
  void excuse(const Error& cause);

  /// Ends the plugin's turn. age then kills it, so a board's session must have ended before.
  void finish();

  /// For long work between two commands.
  void require_presence() const;

  bool can_ask() override { return true; }
  SecretBytes ask_secret(const std::string& prompt) override;
  std::optional<std::string> answering_program() override { return "age"; }
  bool has_person() override { return true; }
  bool confirm(const std::string& question) override;
  void reveal(const std::string& label, ByteView secret) override;
  void warn(const Error& problem) override { excuse(problem.located("warning")); }
  void inform(const std::string& /*detail*/) override {}

 private:
  void send(const std::string& words, ByteView body);
  Command receive();
  [[noreturn]] void break_off(const Error& cause);
  std::optional<Command> ask(const std::string& words, ByteView body);

  Ends ends_;
  CommandReader reader_;
  Advise advise_;
  std::set<std::string> shown_;
};

/// The one argument of a command that has no body, as `add-recipient` and `add-identity` must.
ByteView key_in(const Command& command);

}  // namespace mdpc::internal::age
