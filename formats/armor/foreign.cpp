#include "formats/armor/foreign.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "formats/file_magic.hpp"

namespace mdpc::internal {
namespace {

/// An OpenPGP message starts with a session key packet, of type 1 or 3, whose version is 3 to 6 (RFC 9580).
bool is_openpgp_message(ByteView start) {
  if (start.size() < 4 || start[0] < 0x80) { return false; }
  const bool legacy = start[0] < 0xC0;
  const unsigned type = legacy ? (start[0] >> 2U) & 0x0FU : start[0] & 0x3FU;
  const bool long_length = legacy ? (start[0] & 3U) != 0 : start[1] >= 192;
  const std::uint8_t version = start[long_length ? 3 : 2];
  return (type == 1 || type == 3) && version >= 3 && version <= 6;
}

/// Whatever treats a binary file as text changes its first byte, 0x89, and leaves the name after it legible.
bool is_recoded_mdpc_file(ByteView start) {
  std::string legible{text_of(start.first(std::min<std::size_t>(start.size(), 18)))};
  std::erase(legible, '\0');
  const std::size_t name = std::min(legible.find("MDPC\r"), legible.find("MDPC\n"));
  if (name < 1 || name > 6 || legible.starts_with('\x89')) { return false; }
  // After plain text, a whole start has only been moved. In UTF-8 a 0x89 follows another byte beyond ASCII.
  if (const std::size_t at = text_of(start).find(file_start); at != 0 && at < start.size() && start[at - 1] < 0x80) {
    return false;
  }
  // If the name has not moved, the text had one byte for each. It then kept no byte beyond ASCII.
  return !text_of(start).substr(1).starts_with("MDPC\r\n") || std::ranges::max(start) < 0x80;
}

/// The first changed byte, if no more than two of a file's first eight were.
std::optional<std::size_t> damage_in_first_bytes(ByteView start) {
  const ByteView expected = bytes_of(file_start);
  if (start.size() < expected.size()) { return std::nullopt; }
  std::vector<std::size_t> changed;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (start[i] != expected[i]) { changed.push_back(i); }
  }
  return changed.empty() || changed.size() > 2 ? std::nullopt : std::optional{changed.front()};
}

}  // namespace

bool is_blank(ByteView bytes) {
  return bytes.size() >= 16 && (std::ranges::max(bytes) == 0 || std::ranges::min(bytes) == 0xFF);
}

std::optional<Error> identify_foreign(ByteView start, std::string_view armor_label) {
  const std::string_view text = text_of(start);
  if (start.empty()) { return Error{Reason::empty_input, "it is empty"}; }
  if (text.starts_with("age-encryption.org/") || armor_label.starts_with("AGEENCRYPTED")) {
    return Error{Reason::foreign_file, "this is an age file, which mdpc cannot read; use age"};
  }
  if (text.starts_with("age1mdpc1") || text.find("AGE-PLUGIN-MDPC-1") != std::string_view::npos) {
    return Error{Reason::no_key_in_file, std::string{mdpc_key_for_age}};
  }
  if (text.starts_with("age1") || text.find("AGE-SECRET-KEY-") != std::string_view::npos ||
      text.find("public key: age1") != std::string_view::npos) {
    return Error{Reason::foreign_key, "this is an age key, which mdpc cannot use"};
  }
  if (text.starts_with("ssh-") || armor_label.starts_with("OPENSSH")) {
    return Error{Reason::foreign_key, "this is an SSH key, which mdpc cannot use"};
  }
  if (is_openpgp_message(start) || armor_label.starts_with("PGP")) {
    return Error{Reason::foreign_file, "this is OpenPGP data, which mdpc cannot read; use gpg"};
  }
  if (is_recoded_mdpc_file(start)) {
    return Error{
        Reason::saved_as_text,
        "this mdpc file was mangled by being saved as text, as PowerShell's > and | do, and cannot be repaired"};
  }
  if (const auto offset = damage_in_first_bytes(start)) {
    return Error{
        Reason::damaged_header,
        fmt::format("damaged at byte {}: this is an mdpc file whose first bytes were changed; use another copy",
                    *offset)}
        .at_byte(0);
  }
  if (is_blank(start)) {
    return Error{Reason::damaged, fmt::format("damaged, if it was an mdpc file or key: it starts with {}, as after a "
                                              "crash or a lost sector; use another copy",
                                              start[0] == 0 ? "zeros" : "erased bytes")}
        .at_byte(0);
  }
  return std::nullopt;
}

}  // namespace mdpc::internal
