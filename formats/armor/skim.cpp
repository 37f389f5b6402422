#include "formats/armor/skim.hpp"

#include "core/base/base64.hpp"
#include "formats/armor/lookalikes.hpp"
#include "formats/armor/markers.hpp"
#include "formats/file_magic.hpp"
#include "host/streams/lookahead.hpp"

namespace mdpc::internal {
namespace {

using Words = std::vector<std::string>;

/// Adds what some bytes become in base64, at each of the three places in a group at which they may start.
void add_in_base64(Words& words, std::string_view bytes) {
  for (std::size_t before = 0; before < 3; ++before) {
    const std::string data = std::string(before, ' ').append(bytes);
    PublicBytes digits(base64::padded_length(data.size()));
    base64::encode(digits, bytes_of(data));
    words.emplace_back(text_of(digits).substr(0, data.size() * 8 / 6).substr((before * 8 + 5) / 6));
  }
}

/// Reads a source in windows that overlap.
class Skimmer {
 public:
  explicit Skimmer(Source& source) : source_{source} {}

  /// False at the end.
  bool advance() {
    bytes_.erase(bytes_.begin(), bytes_.end() - static_cast<std::ptrdiff_t>(std::min(bytes_.size(), overlap)));
    const std::size_t kept = bytes_.size();
    const std::size_t wanted = total_ == 0 ? first_window : window;
    bytes_.resize(kept + wanted);
    const std::size_t got = read_fully(source_, Bytes{bytes_}.subspan(kept));
    bytes_.resize(kept + got);
    total_ += got;

    digits_.resize(bytes_.size() + 1);
    std::size_t count = 0;
    for (const std::uint8_t byte : bytes_) {
      digits_[count] = byte;
      count += static_cast<std::size_t>((byte | 0x20U) - 'a' < 26U) |
               static_cast<std::size_t>(byte - unsigned{'/'} < 11U) | static_cast<std::size_t>(byte == '+');
    }
    digits_.resize(count);
    return got != 0;
  }

  ByteView bytes() const { return bytes_; }
  bool is_past_first_mebibyte() const { return total_ > Text::max_ignored_bytes; }
  /// Even UTF-16 has no three zeros in a row.
  bool is_binary() const { return has_bytes({"\0\0\0", 3}) || line_of_binary_data({bytes_, 1, false}).has_value(); }
  bool has_bytes(std::string_view wanted) const { return text_of(bytes_).find(wanted) != std::string_view::npos; }

  /// Whether one of the words is among the window's base64 digits, once all else is left out.
  bool has_any(const Words& words) const {
    return std::ranges::any_of(
        words, [&](const std::string& word) { return text_of(digits_).find(word) != std::string_view::npos; });
  }

 private:
  static constexpr std::size_t first_window = 4096;
  static constexpr std::size_t window = 65536;
  static constexpr std::size_t overlap = 512;

  Source& source_;
  SecretBytes bytes_;
  SecretBytes digits_;
  std::uint64_t total_ = 0;
};

/// Whether a text, which may have been cut off, is one public key and comments, or a list of several with any labels.
bool is_key_list(ByteView bytes) {
  MemorySource source{bytes};
  Text text{source, Comments{false}};
  MarkerScanner markers{text};
  std::size_t keys = 0;
  bool has_other_text = false;
  try {
    for (bool is_inside = false; text.peek();) {
      const bool is_dash = text.peek()->is('-');
      const std::optional<Marker> marker = is_dash ? markers.read() : std::nullopt;
      if (!is_dash) { text.drop(); }
      if (marker && marker->kind() != Label::public_key) { return false; }
      is_inside = marker ? marker->begins : is_inside;
      if (marker && !is_inside) { ++keys; }
      has_other_text = has_other_text || (!marker && !is_inside);
    }
  } catch (const Error&) { return !has_other_text; }
  return keys > 1 || !has_other_text;
}

}  // namespace

HeldKeys keys_held_in(Source& source) {
  Lookahead input{source};
  const std::string_view start = text_of(input.peek(512));
  if (start.starts_with(name_magic) || start.find({"\0\0\0", 3}) != std::string_view::npos) { return HeldKeys::none; }

  Words secret{"BEGINMDPCSECRETKEY", "ENDMDPCSECRETKEY", "BEGINMDPCLOCKEDSECRETKEY", "ENDMDPCLOCKEDSECRETKEY"};
  secret.emplace_back("AGEPLUGINMDPC1QY");  // An identity for age that holds its key: QY is the key's version.
  add_in_base64(secret, "MDPC SECRET KEY");
  add_in_base64(secret, "MDPC LOCKED SECRET");
  // This finds one that has lost its markers. No public key is so short.
  if (start.size() < 512 && has_lookalike(bytes_of(start), Lookalike::Kind::key)) { return HeldKeys::secret; }

  const bool is_key_file = is_key_list(input.peek(65536));
  bool has_public_key = false;
  for (Skimmer skimmer{input}; (has_public_key || !skimmer.is_past_first_mebibyte()) && skimmer.advance();) {
    if (skimmer.has_any(secret)) { return HeldKeys::secret; }
    has_public_key = has_public_key || skimmer.has_any({"BEGINMDPCPUBLICKEY", "ENDMDPCPUBLICKEY"});
  }
  if (!has_public_key) { return HeldKeys::none; }
  return is_key_file ? HeldKeys::public_keys : HeldKeys::quoted;
}

bool holds_ciphertext(Source& source) {
  Words starts{"iU1EUEMN"};  // A file's first six bytes, in armor.
  add_in_base64(starts, "iU1EUEMN");
  add_in_base64(starts, file_start);
  const Words markers{"MDPCENCRYPTEDFILE", "MDPCRAWMESSAGE"};  // Prose may speak of these.
  for (Skimmer skimmer{source}; skimmer.advance();) {
    if (skimmer.has_bytes(file_start) || skimmer.has_any(starts) ||
        (skimmer.has_any(markers) && has_lookalike(skimmer.bytes()))) {
      return true;
    }
    if (skimmer.is_past_first_mebibyte() && skimmer.is_binary()) { break; }
  }
  return false;
}

}  // namespace mdpc::internal
