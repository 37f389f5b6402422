#include "host/key_text.hpp"

#include <sodium.h>

#include <algorithm>
#include <deque>
#include <string>

#include "core/kem/catalogue.hpp"
#include "host/text.hpp"

namespace mdpc::internal {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view begin_in_hexadecimal = "2d2d2d2d2d424547494e";
constexpr std::size_t window_digits = 48;

std::size_t after(std::string_view text, std::string_view word, std::size_t from = 0) {
  const std::size_t start = text.find(word, from);
  return start == npos ? npos : start + word.size();
}

/// A marker may have lost its dashes, and its spaces may be encoded. But it has no slash, as a path with its words has.
std::size_t after_marker(std::string_view text) {
  const std::size_t begin = text.find("BEGIN");
  const std::size_t end = after(text, "KEY", std::min(text.find("SECRET", begin), text.find("PRIVATE", begin)));
  const bool is_label = end != npos && text.find('/', begin) >= end;
  return std::min({is_label ? text.find_first_not_of('-', end) : npos, after(text, "KEY-----", text.find("SECRET")),
                   after(text, "AGE-SECRET-KEY-"), after(text, "AGE-PLUGIN-"), text.find(begin_in_hexadecimal)});
}

/// Whether some digits decode to the start of a key, or to text in ASCII or UTF-16. The letters of a path do neither.
bool decodes_to_key_or_text(std::string_view digits) {
  std::array<std::uint8_t, window_digits / 4 * 3> bytes{};
  sodium_base642bin(bytes.data(), bytes.size(), digits.data(), digits.size(), nullptr, nullptr, nullptr,
                    sodium_base64_VARIANT_ORIGINAL);
  const auto id = read_big_endian<std::uint16_t>(ByteView{bytes}.subspan(1));
  const bool is_suite = id == signing_suite.id || std::ranges::count(product_suites(), id, &Suite::id) != 0;
  if (bytes[0] == 1 && is_suite) { return true; }
  const auto letters =
      std::ranges::count_if(bytes, [](std::uint8_t c) { return (c >= ' ' && c < 0x7F) || c == '\n' || c == '\r'; });
  return letters >= std::ssize(bytes) / 2 && letters + std::ranges::count(bytes, 0) == std::ssize(bytes);
}

}  // namespace

std::size_t length_before_secret_key(std::string_view text) {
  // The shell may have split a key into its lines, and the last has only its length to be known by.
  if (text.size() == 32 && text.ends_with('=') && text.find_first_not_of(base64_digits) >= text.size() - 2) {
    return 0;
  }

  const std::size_t limit = std::min(after_marker(text), text.size());
  std::string digits;  // The last of a run, which white space does not end.
  std::deque<std::size_t> places;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (std::string_view{"\t\n\r "}.find(text[at]) != npos) { continue; }
    digits.push_back(text[at]);
    places.push_back(at);
    if (base64_digits.find(text[at]) == npos) {
      digits.clear();
      places.clear();
    } else if (digits.size() == window_digits) {
      if (decodes_to_key_or_text(digits)) { return std::min(places.front(), limit); }
      digits.erase(0, 1);
      places.pop_front();
    }
  }
  return limit;
}

}  // namespace mdpc::internal
