#include "keyring/age/client.hpp"

namespace mdpc::internal::age {
namespace {

Breakdown client_gone() { return Breakdown{{Reason::hung_up, "age has gone away before the work was done"}}; }

}  // namespace

void Client::require_presence() const {
  if (ends_.has_left()) { throw client_gone(); }
}

void Client::send(const std::string& words, ByteView body) {
  require_presence();
  try {
    ends_.to.write(encode_command(words, body));
  } catch (const Error& error) { throw Breakdown{error}; }
}

/// Nothing more can be read after such input, so the client is told, but its answer is not waited for.
void Client::break_off(const Error& cause) {
  send("error internal", bytes_of(cause.what()));
  throw Breakdown{cause};
}

Command Client::receive() {
  std::optional<Command> command;
  try {
    command = reader_.read();
  } catch (const Error& error) { break_off(error); }
  if (!command) { throw client_gone(); }
  return *command;
}

void Client::read_requests(const std::function<void(const Command&)>& take) {
  for (std::size_t count = 1;; ++count) {
    const Command command = receive();
    if (command.name == "done") { return; }
    if (count > max_requests || reader_.bytes_read() > max_request_bytes) {
      break_off({Reason::past_limit, "age asks for more than the limit of 100,000 commands or 64 MiB in one run"});
    }
    take(command);
  }
}

/// The answer, if it is `ok`.
std::optional<Command> Client::ask(const std::string& words, ByteView body) {
  send(words, body);
  const Command answer = receive();
  if (answer.name == "ok") { return answer; }
  if (answer.name == "fail" || answer.name == "unsupported") { return std::nullopt; }
  break_off({Reason::damaged, "age's answer is none of ok, fail and unsupported"});
}

void Client::deliver(const std::string& words, ByteView body) {
  if (!ask(words, body)) { break_off({Reason::io, "age has refused a result"}); }
}

void Client::complain(const Complaint& complaint) {
  ask("error " + complaint.culprit, bytes_of(advise_(complaint.cause).what()));
}

void Client::excuse(const Error& cause) {
  const auto [message, is_new] = shown_.insert(advise_(cause).what());
  if (is_new) { ask("msg", bytes_of(*message)); }
}

void Client::finish() { send("done", {}); }

SecretBytes Client::ask_secret(const std::string& prompt) {
  const std::optional<Command> answer = ask("request-secret", bytes_of(prompt + ":"));
  if (!answer) { throw advise_({Reason::no_answer, "age could not ask for the key's passphrase or PIN"}); }
  const DeadStackWiper wiper;
  SecretBytes secret;
  append(secret, answer->body);
  return secret;
}

bool Client::confirm(const std::string& question) {
  const std::string words =
      fmt::format("confirm {} {}", text_of(in_base64(bytes_of("yes"))), text_of(in_base64(bytes_of("no"))));
  const std::optional<Command> answer = ask(words, bytes_of(question));
  return answer && answer->arguments.size() == 1 && text_of(answer->arguments[0]) == "yes";
}

void Client::reveal(const std::string& /*label*/, ByteView /*secret*/) {
  throw std::logic_error{"age cannot show a secret to one person alone"};
}

ByteView key_in(const Command& command) {
  if (command.arguments.size() != 1 || !command.body.empty()) {
    throw Error{Reason::damaged, "age has sent it with a body, or not as one word"};
  }
  return command.arguments[0];
}

}  // namespace mdpc::internal::age
