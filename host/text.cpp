#include "host/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <charconv>
#include <locale>

#include "host/key_text.hpp"

namespace mdpc::internal {
namespace {

bool is_harmless(utf8proc_int32_t point) {
  const utf8proc_category_t category = utf8proc_category(point);
  const bool joins_letters = point == 0x200C || point == 0x200D;  // Persian and emoji need these two.
  return joins_letters || (category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
                           category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP);
}

}  // namespace

std::string printable(std::string_view text) {
  const std::size_t length_shown = length_before_secret_key(text);
  std::string result;
  for (ByteView rest = bytes_of(text.substr(0, length_shown)); !rest.empty();) {
    utf8proc_int32_t point = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(rest.data(), static_cast<utf8proc_ssize_t>(rest.size()), &point);
    const ByteView character = rest.first(length > 0 ? static_cast<std::size_t>(length) : 1);
    rest = rest.subspan(character.size());
    if (length > 0 && is_harmless(point)) {
      result += text_of(character);
      continue;
    }
    for (const std::uint8_t byte : character) { result += fmt::format("\\x{:02x}", byte); }
  }
  return length_shown < text.size() ? result + "..." : result;
}

std::string shell_word(std::string_view text) {
  std::string shown = printable(text);
  const auto is_plain = [](char c) {
    return std::isalnum(c, std::locale::classic()) || std::string_view{"+,-./:@_"}.find(c) != std::string_view::npos;
  };
  if (!shown.empty() && std::ranges::all_of(shown, is_plain)) { return shown; }
  std::string quoted = "'";
  for (const char c : shown) { quoted += c == '\'' ? R"('\'')" : std::string{c}; }
  return quoted + "'";
}

std::string case_folded(const std::string& name) {
  const std::unique_ptr<std::uint8_t, void (*)(void*)> folded{
      utf8proc_NFKC_Casefold(reinterpret_cast<const std::uint8_t*>(name.c_str())), std::free};
  return folded ? reinterpret_cast<const char*>(folded.get()) : name;
}

std::size_t length_of_plain_text(ByteView bytes) {
  const DeadStackWiper wiper;
  ByteView rest = bytes;
  while (!rest.empty()) {
    utf8proc_int32_t point = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(rest.data(), static_cast<utf8proc_ssize_t>(rest.size()), &point);
    const bool is_control = point < 0x20 || (point >= 0x7F && point < 0xA0);
    const bool is_layout = point == '\t' || point == '\n' || point == '\f' || point == '\r';
    if (length <= 0 || (is_control && !is_layout)) { break; }
    rest = rest.subspan(static_cast<std::size_t>(length));
  }
  return bytes.size() - rest.size();
}

std::optional<std::uint64_t> number_in(std::string_view text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t value = 0;
  const char* const end = std::to_address(text.end());
  const std::from_chars_result read = std::from_chars(std::to_address(text.begin()), end, value);
  if (read.ec != std::errc{} || read.ptr != end || value < least || value > most) { return std::nullopt; }
  return value;
}

std::optional<SecretBytes> utf8_from(std::span<const char16_t> utf16) {
  using Converter = std::codecvt<char16_t, char8_t, std::mbstate_t>;
  const DeadStackWiper wiper;
  SecretBytes utf8(3 * utf16.size());
  auto* const start = reinterpret_cast<char8_t*>(utf8.data());
  const char16_t* const end = std::to_address(utf16.end());
  const char16_t* read = nullptr;
  char8_t* written = nullptr;
  std::mbstate_t state{};
  std::use_facet<Converter>(std::locale::classic())
      .out(state, utf16.data(), end, read, start, start + utf8.size(), written);
  if (read != end) { return std::nullopt; }
  utf8.resize(static_cast<std::size_t>(written - start));
  return utf8;
}

}  // namespace mdpc::internal
