// A run of the plugin in memory, against a client whose every word is written in advance.
#pragma once

#include "formats/age/keys.hpp"
#include "formats/age/wrapped_key.hpp"
#include "keyring/age/state_machines.hpp"
#include "tests/streams.hpp"

namespace mdpc::internal::test {

class AgeScript {
 public:
  using StateMachine = void (*)(const Kernels&, age::Client&);

  AgeScript& add(std::string_view words, ByteView body = {}) {
    append(text, age::encode_command(words, body));
    return *this;
  }

  /// A command whose one argument may be secret.
  AgeScript& add_key(std::string_view name, ByteView key) {
    const DeadStackWiper wiper;
    append(text, bytes_of(fmt::format("-> {} ", name)));
    append(text, key);
    append(text, bytes_of("\n\n"));
    return *this;
  }

  AgeScript& add_stanza(std::size_t file, const age::WrappedKey& key) {
    return add(fmt::format("recipient-stanza {} {}", file, key.words()), key.message);
  }

  /// Ends the client's turn, and agrees to so many commands. To a question, each answer is `secret`.
  AgeScript& finish(std::size_t answers, ByteView secret = {}) {
    add("done");
    for (std::size_t i = 0; i < answers; ++i) { add("ok", secret); }
    return *this;
  }

  /// All that the plugin sends, up to its end or to a breakdown.
  SecretBytes play(StateMachine machine) const {
    SecretBytes output;
    MemorySource from{text};
    MemorySink to{output};
    age::Client client{{from, to, [] { return false; }}, std::identity{}};
    try {
      machine(fastest(), client);
    } catch (const age::Breakdown&) { return output; }
    return output;
  }

  SecretBytes text;
};

/// A command that owns its bytes.
struct AgeCommand {
  std::string words;
  PublicBytes body;

  bool operator==(const AgeCommand&) const = default;
};

/// Those before the end of the text. It throws at one that is malformed.
inline std::vector<AgeCommand> age_commands_in(Source& text) {
  std::vector<AgeCommand> commands;
  age::CommandReader reader{text};
  while (const std::optional<age::Command> command = reader.read()) {
    std::string words{command->name};
    for (const ByteView argument : command->arguments) { words.append(" ").append(text_of(argument)); }
    commands.push_back({words, {command->body.begin(), command->body.end()}});
  }
  return commands;
}

inline std::vector<AgeCommand> age_commands_in(ByteView text) {
  MemorySource source{text};
  return age_commands_in(source);
}

}  // namespace mdpc::internal::test
