// What age and a plugin send each other, as in C2SP's "Plugin system for age": a line `-> NAME ARGUMENT...`, and then a
// body in base64. Identities, file keys and passphrases pass through here. Only the places of spaces and line ends, and
// whether the whole is well formed, steer the program.
#pragma once

#include <optional>

#include "host/memory.hpp"
#include "host/streams/stream.hpp"

namespace mdpc::internal::age {

/// Of one command's text, with its body.
inline constexpr std::size_t max_command_bytes = std::size_t{1} << 20;

/// It borrows from its reader, until the next is read.
struct Command {
  std::string_view name;
  std::span<const ByteView> arguments;
  ByteView body;
};

class CommandReader {
 public:
  explicit CommandReader(Source& source) : source_{source} {}

  /// Nothing if the source ends before the command does. It throws for all but the one encoding of a command, and as
  /// soon as one is too long. It never waits for a byte of the next.
  std::optional<Command> read();

  /// Of all the commands so far.
  std::uint64_t bytes_read() const { return bytes_read_; }

 private:
  bool read_line(SecretBytes& line);
  void split_words();
  bool read_body();

  Source& source_;
  SecretBytes buffer_ = SecretBytes(16384);
  ByteView unread_;
  std::uint64_t bytes_read_ = 0;
  std::uint64_t command_start_ = 0;

  SecretBytes line_;
  std::vector<ByteView> words_;
  SecretBytes body_;
};

/// `words` is the name and the arguments, with spaces between them.
SecretBytes encode_command(std::string_view words, ByteView body = {});

/// In base64 without padding, as bodies and some arguments are.
SecretBytes in_base64(ByteView bytes);

}  // namespace mdpc::internal::age
