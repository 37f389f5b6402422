#include "formats/armor/lookalikes.hpp"

#include <fmt/format.h>
#include <sodium.h>

#include "core/base/base64.hpp"
#include "core/kem/catalogue.hpp"
#include "formats/armor/foreign.hpp"
#include "formats/armor/mangling.hpp"
#include "formats/file_magic.hpp"
#include "host/text.hpp"

namespace mdpc::internal {
namespace {

using Kind = Lookalike::Kind;

constexpr std::size_t long_word_digits = 16;       // Longer than most words of prose.
constexpr std::size_t least_block_digits = 64;     // More than a fingerprint has, and fewer than any key.
constexpr std::size_t least_unknown_digits = 800;  // More than a mail's signatures have. A public key has 812 or more.
constexpr std::size_t most_decoded_digits = 4096;

bool has(std::string_view text, std::string_view part) { return text.find(part) != npos; }

bool is_base64(char c) { return base64::value_of(static_cast<std::uint8_t>(c)).valid.declassify("layout is public"); }

/// The base64 digits that a text starts with.
std::string_view word_at(std::string_view text) { return {text.begin(), std::ranges::find_if_not(text, is_base64)}; }

/// Removes a text's start, up to and including the first `separator`, and returns what came before that.
std::string_view take_until(std::string_view& text, std::string_view separator) {
  const std::string_view start = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(start.size() + separator.size(), text.size()));
  return start;
}

bool is_comment(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of("\t >\xEF\xBB\xBF\xFE\xFF"), line.size())).starts_with('#');
}

/// Without zero bytes, which makes UTF-16 legible, and with one kind of line end.
SecretBytes plain_lines(ByteView bytes) {
  SecretBytes lines;
  std::uint8_t previous = 0;
  for (const std::uint8_t byte : bytes) {
    if (byte == 0) { continue; }
    if (byte != '\n' || previous != '\r') { lines.push_back(byte == '\r' ? std::uint8_t{'\n'} : byte); }
    previous = byte;
  }
  return lines;
}

/// The same lines, plain, and without escaped line ends and comments.
SecretBytes legible(ByteView bytes) {
  const SecretBytes lines = plain_lines(bytes);
  SecretBytes result;
  for (std::string_view rest = text_of(lines); !rest.empty(); result.push_back('\n')) {
    std::string_view line = take_until(rest, "\n");
    if (const std::size_t begin = line.substr(0, line.find("\\n")).find("BEGIN"); is_comment(line) && begin != npos) {
      // A marker that touches a word comes from `cat`, after a file whose last comment had no line end.
      const std::size_t last = line.find_last_not_of('-', begin - 1);
      if (begin - last <= 5 || !is_base64(line[last])) { continue; }
      line.remove_prefix(last + 1);
    }
    while (!line.empty()) {
      const std::string_view part = take_until(line, "\\n");
      if (!is_comment(part)) {
        append(result, bytes_of(part.substr(0, part.size() - (part.ends_with("\\r") ? 2 : 0))));
      }
      result.push_back(' ');
    }
  }
  return result;
}

std::size_t digits_in_long_words(std::string_view text) {
  std::size_t digits = 0;
  while (!text.empty()) {
    const std::size_t length = word_at(text).size();
    if (length >= long_word_digits) { digits += length; }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return digits;
}

class Scanner {
 public:
  Scanner(std::vector<Lookalike>& found, const Gap& gap)
      : found_{found}, gap_{gap}, legible_{legible(gap.bytes)}, text_{text_of(legible_)} {}

  void scan() {
    while (at_ < text_.size()) {
      const std::string_view word = word_at(rest());
      std::size_t length = 0;
      if (has(word, "BEGIN")) { length = block_with_markers(word.find("BEGIN")); }
      if (length == 0 && !word.empty()) { length = foreign_word(word); }
      if (length == 0 && word.size() >= long_word_digits) { length = bare_base64(); }
      at_ += word.empty() ? 1 : std::max(length, word.size());
    }
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }
  std::string_view before(std::size_t most) const { return text_.substr(0, at_).substr(at_ - std::min(at_, most)); }

  void add(Kind kind, Reason reason, const std::string& cause, bool has_markers = false) {
    if (static_cast<std::size_t>(std::ranges::count(found_, kind, &Lookalike::kind)) == max_lookalikes) { return; }
    const auto lines = static_cast<std::uint64_t>(std::ranges::count(before(at_), '\n'));
    found_.push_back({kind, damaged_line(gap_.line + lines, cause, reason), has_markers});
  }

  void add(Kind kind, Mangling mangling) {
    add(kind, mangling == Mangling::base64_again ? Reason::wrapped_in_base64 : Reason::damaged_armor,
        fmt::format("{} {}", kind == Kind::ciphertext ? "a ciphertext" : "a key", explanation_of(mangling)),
        mangling != Mangling::no_markers);
  }

  void add_foreign(std::string_view what) {
    add(Kind::foreign, Reason::foreign_key, fmt::format("this is {}, which mdpc cannot use", what));
  }

  /// Why the reader did not take the marker that is here.
  Mangling mangling_of_marker() const {
    const std::string_view marker = text_.substr(at_ - before(3).size(), 16);
    if (has(marker, "=")) { return Mangling::quoted_printable; }
    if (marker.find_first_of("&;<") != npos) { return Mangling::html; }
    if (marker.find_first_of("%+") != npos) { return Mangling::url; }
    if (has(marker, "\\")) { return Mangling::escapes; }
    if (before(5) != "-----") { return Mangling::dashes; }
    if (!rest().starts_with("BEGIN MDPC")) { return Mangling::label; }
    if (gap_.is_utf16) { return Mangling::not_utf16; }
    return has(text_of(gap_.bytes), {"\0", 1}) ? Mangling::utf16 : Mangling::after_comment;
  }

  // Each of the next three returns the length of what it has recognised here, and otherwise 0.

  std::size_t block_with_markers(std::size_t begin) {
    const std::string_view up_to_next = rest().substr(0, rest().find("BEGIN", begin + 1));
    const std::string_view label = up_to_next.substr(begin, 48);
    const bool is_ours = has(label.substr(0, 24), "MDPC") || has(label.substr(0, 24), "mdpc");
    std::size_t end = up_to_next.find("END", begin + 5);
    while (end != npos && !has(up_to_next.substr(end - 3, 24), is_ours ? "MDPC" : "--")) {
      end = up_to_next.find("END", end + 1);
    }
    const std::string_view block = up_to_next.substr(0, end);
    const std::string_view first_lines = block.substr(0, is_ours ? 256 : npos);  // Prose may speak of our marker too.
    if ((!is_ours && end == npos) || digits_in_long_words(first_lines) < least_block_digits) { return 0; }
    if (is_ours) {
      add(has(label, "ENCRYPTED") || has(label, "MESSAGE") ? Kind::ciphertext : Kind::key, mangling_of_marker());
    } else if (has(label, "KEY")) {
      add_foreign(has(label, "SSH") ? "an SSH key" : "an OpenPGP or OpenSSL key");
    }
    return block.size();
  }

  std::size_t foreign_word(std::string_view word) {
    if (word.starts_with("age1mdpc1") || rest().starts_with("AGE-PLUGIN-MDPC-1")) {
      add(Kind::foreign, Reason::no_key_in_file, std::string{mdpc_key_for_age});
    } else if ((word.starts_with("age1") && word.size() >= 24) || rest().starts_with("AGE-SECRET-KEY-") ||
               rest().starts_with("AGE-PLUGIN-")) {
      add_foreign("an age key");
    } else if (word.starts_with("AAAA") && (has(before(48), "ssh-") || has(before(48), "ecdsa-"))) {
      add_foreign("an SSH key");
    } else {
      return 0;
    }
    return rest().substr(0, rest().find_first_of(" \n")).size();
  }

  std::size_t bare_base64() {
    SecretBytes digits;
    std::string_view after = rest();
    for (std::size_t length = long_word_digits; length >= long_word_digits;) {
      length = word_at(after).size();
      append(digits, bytes_of(after.substr(0, length)));
      after.remove_prefix(length);
      if (after.starts_with('=')) { break; }
      after.remove_prefix(static_cast<std::size_t>(std::ranges::find_if(after, is_base64) - after.begin()));
    }
    if (digits.size() < least_block_digits) { return 0; }
    if (!identify_decoded(text_of(digits))) {
      if (digits.size() < least_unknown_digits) { return 0; }  // A key may start at its next word.
      add(Kind::foreign, Reason::damaged_armor, "this base64 has no markers, and may be a key or a part of one");
    }
    return rest().size() - after.size();
  }

  bool identify_decoded(std::string_view digits) {
    digits = digits.substr(0, std::min(digits.size() / 4 * 4, most_decoded_digits));
    SecretBytes bytes(digits.size() / 4 * 3);
    sodium_base642bin(bytes.data(), bytes.size(), digits.data(), digits.size(), nullptr, nullptr, nullptr,
                      sodium_base64_VARIANT_ORIGINAL);
    std::vector<Lookalike> inside;
    if (has_file_magic(bytes)) {
      add(Kind::ciphertext, Reason::wrapped_in_base64, "a ciphertext is in base64 without markers; decode it once");
    } else if (bytes[0] == 1 && find_key_suite(read_big_endian<std::uint16_t>(ByteView{bytes}.subspan(1))) != nullptr) {
      add(Kind::key, Mangling::no_markers);
    } else if (find_lookalikes(inside, {bytes, 1, false}); !inside.empty()) {
      add(inside.front().kind, Mangling::base64_again);
    } else {
      return false;
    }
    return true;
  }

  std::vector<Lookalike>& found_;
  const Gap& gap_;
  SecretBytes legible_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

std::optional<std::uint64_t> line_of_binary_data(const Gap& gap) {
  constexpr std::ptrdiff_t least_controls = 20;  // The shortest public key has about 50.
  const auto is_control = [](std::uint8_t byte) {
    return (byte >= 1 && byte < '\t') || (byte > '\r' && byte < '\x1b');
  };
  if (gap.is_utf16 || std::ranges::count_if(gap.bytes, is_control) < least_controls) { return std::nullopt; }
  const auto start = std::ranges::find_if(gap.bytes, is_control);
  return gap.line + static_cast<std::uint64_t>(std::count(gap.bytes.begin(), start, '\n'));
}

void find_lookalikes(std::vector<Lookalike>& found, const Gap& gap) {
  if (gap.bytes.size() < long_word_digits) { return; }
  const DeadStackWiper wiper;
  Scanner{found, gap}.scan();
}

}  // namespace mdpc::internal
