#include "keyring/terminal_prompter.hpp"

#include "host/child.hpp"
#include "host/streams/memory_stream.hpp"
#include "keyring/secret_file.hpp"

namespace mdpc::internal {
namespace {

constexpr const char* askpass_variable = "MDPC_ASKPASS";

/// As ssh does: the prompt is the one argument, the first line of output is the answer, and a failure cancels.
SecretBytes ask_program(const std::string& program, const std::string& prompt) {
  const InputFile nothing{"/dev/null"};  // Our own standard input may be the data.
  ChildOutput output{{program, prompt}, "there is no answer", nothing.descriptor()};
  const SecretBytes answer = read_up_to(output, 2 * max_line_bytes);
  if (answer.size() > 2 * max_line_bytes) { throw Error{Reason::past_limit, "its answer is past the limit of 64 KiB"}; }
  MemorySource lines{answer};
  return first_line(lines);
}

}  // namespace

bool TerminalPrompter::can_ask() { return has_terminal() || environment(askpass_variable); }

std::optional<std::string> TerminalPrompter::answering_program() {
  return environment(askpass_variable) && !has_terminal() ? std::optional{"$MDPC_ASKPASS"} : std::nullopt;
}

SecretBytes TerminalPrompter::ask_secret(const std::string& prompt) {
  if (!answering_program()) { return ask_terminal_for_secret(prompt + ": "); }
  try {
    const DeadStackWiper wiper;
    return ask_program(environment(askpass_variable).value(), prompt + ": ");
  } catch (const Error& error) { throw Error{Reason::no_answer, error.what(), "$MDPC_ASKPASS"}; }
}

}  // namespace mdpc::internal
