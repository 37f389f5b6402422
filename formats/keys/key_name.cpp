#include "formats/keys/key_name.hpp"

#include <utility>

#include "formats/armor/lookalikes.hpp"
#include "formats/keys/keys.hpp"
#include "host/key_text.hpp"
#include "host/streams/memory_stream.hpp"
#include "host/text.hpp"

namespace mdpc::internal {
namespace {

/// What may stand before a '#' or a marker: white space, a mail's '>', and the bytes of U+00A0 and a byte order mark.
constexpr std::string_view indentation = "\t >\xC2\xA0\xEF\xBB\xBF";

/// Chats and web pages put the last in place of the first.
constexpr std::array<std::string_view, 3> name_spaces{" ", "\t", "\u00A0"};

std::string_view without_outer_space(std::string_view text) {
  for (std::size_t before = npos; std::exchange(before, text.size()) != text.size();) {
    for (const std::string_view space : name_spaces) {
      if (text.starts_with(space)) { text.remove_prefix(space.size()); }
      if (text.ends_with(space)) { text.remove_suffix(space.size()); }
    }
  }
  return text;
}

/// Such a comment is what is left of a key that was taken off a list, or else a rule between two keys.
bool resembles_armor(std::string_view text) {
  MemorySource source{bytes_of(text)};
  Text characters{source};
  for (std::size_t dashes = 0; characters.peek(); characters.drop()) {
    dashes = characters.peek()->is('-') ? dashes + 1 : 0;
    if (dashes == 5) { return true; }
  }
  return has_secret_key(text) || has_lookalike(bytes_of(text));
}

std::string name_in_line(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(indentation), line.size()));
  if (!line.starts_with('#')) { return ""; }
  const std::string_view name = without_outer_space(line.substr(1)).substr(0, 2 * max_name_bytes);
  if (resembles_armor(name)) { return ""; }
  std::size_t length = std::min(name.size(), max_name_bytes);
  while (length > 0 && length < name.size() && (name[length] & 0xC0) == 0x80) { --length; }  // Keep UTF-8 whole.
  return std::string{without_outer_space(name.substr(0, length))};
}

bool drop_ending(std::string_view& text, std::string_view ending) {
  const bool has_it = text.ends_with(ending);
  if (has_it) { text.remove_suffix(ending.size()); }
  return has_it;
}

/// The last whole line of a text. As among comments, the escapes \n and \r start a line only if they also end it.
std::string_view last_line(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(indentation) + 1);
  const bool is_escaped = drop_ending(text, "\\r\\n") || drop_ending(text, "\\n");
  if (!is_escaped && !drop_ending(text, "\r\n") && !drop_ending(text, "\n") && !drop_ending(text, "\r")) { return {}; }
  text.remove_prefix(text.find_last_of("\r\n") + 1);
  const std::size_t escape = is_escaped ? text.rfind("\\n") : npos;
  return escape == npos ? text : text.substr(escape + 2);
}

SecretBytes decoded_utf16(const Gap& gap) {
  std::vector<char16_t, LockedAllocator<char16_t>> units(gap.bytes.size() / 2);
  const std::size_t high = gap.is_big_endian ? 0 : 1;
  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<char16_t>((gap.bytes[2 * i + high] << 8U) | gap.bytes[2 * i + 1 - high]);
  }
  return utf8_from(units).value_or(SecretBytes{});
}

}  // namespace

NamesInGap::NamesInGap(const Gap& gap, bool follows_block) {
  const DeadStackWiper wiper;
  const SecretBytes decoded = gap.is_utf16 ? decoded_utf16(gap) : SecretBytes{};
  std::string_view text = text_of(gap.is_utf16 ? decoded : gap.bytes);
  // A '#' that touches the marker starts a line: `cat` has put it there, after a file that lacked its last line end.
  if (follows_block &&
      std::ranges::any_of(name_spaces, [&](std::string_view space) { return text.starts_with(space); })) {
    const std::string_view rest_of_line = text.substr(0, text.find_first_of("\r\n"));
    of_previous = name_in_line(rest_of_line);
    text.remove_prefix(rest_of_line.size());
  }
  of_next = name_in_line(last_line(text));
}

void refuse_unfit_name(std::string_view name) {
  const auto refuse = [](const char* cause) { throw Error{Reason::usage, fmt::format("a key's name {}", cause)}; };
  if (name.size() > max_name_bytes) { refuse("has at most 200 bytes"); }
  if (name.empty() || without_outer_space(name) != name) { refuse("must not be empty, or start or end with a space"); }
  if (resembles_armor(name)) { refuse("must not look like a key, or have five dashes in a row"); }
  if (printable(name) != name) { refuse("is one line of UTF-8, without control characters"); }
}

std::string key_title(const Fingerprint& fingerprint, std::string_view name) {
  return fingerprint_text(fingerprint) + (name.empty() ? "" : fmt::format(" \"{}\"", printable(name)));
}

}  // namespace mdpc::internal
