// Keeps decrypted data from steering the terminal that it is written to.
#pragma once

#include "host/memory.hpp"
#include "host/streams/stream.hpp"

namespace mdpc::internal::cli {

/// Passes on UTF-8 whose only control characters are tabs, line ends and form feeds. It throws at the first write that
/// has anything else, and passes on none of that write. This is not constant time: the text is about to be shown.
class TerminalText final : public Sink {
 public:
  explicit TerminalText(Sink& terminal) : terminal_{terminal} {}

  void write(ByteView bytes) override { write_gathered({&bytes, 1}); }
  void write_gathered(std::span<const ByteView> parts) override;
  /// Throws if the text has ended inside a character.
  void finish() const;

 private:
  Sink& terminal_;
  SecretBytes unfinished_;
};

}  // namespace mdpc::internal::cli
