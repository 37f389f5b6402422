#include "cli/terminal_text.hpp"

#include <utility>

#include "host/error.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {
namespace {

/// Whether some bytes could become a character if more followed.
bool is_unfinished(ByteView bytes) {
  return bytes.size() < 4 && std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte >= 0x80; });
}

[[noreturn]] void refuse_binary() {
  throw Error{Reason::usage,
              "the decrypted data is binary or has control codes, and is not written to a terminal; "
              "use -o FILE or a pipe, or -o - to write it anyway"};
}

}  // namespace

void TerminalText::write_gathered(std::span<const ByteView> parts) {
  SecretBytes text = std::exchange(unfinished_, {});
  for (const ByteView part : parts) { append(text, part); }
  const ByteView rest = ByteView{text}.subspan(length_of_plain_text(text));
  if (!is_unfinished(rest)) { refuse_binary(); }
  append(unfinished_, rest);
  terminal_.write(ByteView{text}.first(text.size() - rest.size()));
}

void TerminalText::finish() const {
  if (!unfinished_.empty()) { refuse_binary(); }
}

}  // namespace mdpc::internal::cli
