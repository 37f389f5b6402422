#include "keyring/secret_file.hpp"

#include "formats/armor/markers.hpp"
#include "host/files/input_file.hpp"
#include "host/streams/lookahead.hpp"
#include "host/text.hpp"

namespace mdpc::internal {
namespace {

void check_length(std::size_t length) {
  if (length > max_line_bytes) { throw Error{Reason::past_limit, "its first line is past the limit of 64 KiB"}; }
}

[[noreturn]] void refuse_utf16() { throw Error{Reason::damaged, "it starts as UTF-16, but is not; save it as UTF-8"}; }

// Both of these read a character at a time, so that a pipe which stays open after its first line keeps nobody waiting.

SecretBytes line_of_bytes(Source& source) {
  SecretBytes line;
  line.reserve(256);
  for (std::uint8_t byte = 0; source.read({&byte, 1}) == 1 && byte != '\n';) {
    line.push_back(byte);
    check_length(line.size());
  }
  return line;
}

SecretBytes line_of_utf16(Source& source, bool big_endian) {
  std::vector<char16_t, LockedAllocator<char16_t>> units;
  std::array<std::uint8_t, 2> pair{};
  while (const std::size_t got = read_fully(source, pair)) {
    if (got != pair.size()) { refuse_utf16(); }
    if (!big_endian) { std::ranges::reverse(pair); }
    const auto unit = read_big_endian<char16_t>(pair);
    if (unit == u'\n') { break; }
    units.push_back(unit);
    check_length(units.size());
  }
  std::optional<SecretBytes> line = utf8_from(units);
  if (!line) { refuse_utf16(); }
  check_length(line->size());
  return std::move(*line);
}

/// UTF-16 without a byte order mark shows when its letters are all Latin-1: then every other byte is zero.
void decode_unmarked_utf16(SecretBytes& line) {
  if (line.size() < 2) { return; }
  const bool big_endian = line[0] == 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if ((line[i] == 0) != (big_endian == (i % 2 == 0))) { return; }
  }
  if (line.size() % 2 != 0 && !big_endian) { return; }
  MemorySource units{ByteView{line}.first(line.size() / 2 * 2)};  // Without the first half of a big-endian line feed.
  line = line_of_utf16(units, big_endian);
}

FurtherLines further_lines(InputFile& file) {
  SecretBytes rest(4096);
  rest.resize(file.glimpse(rest));
  std::erase(rest, 0);
  if (mentions_begin(rest) || text_of(rest).find("AGE-SECRET-KEY-") != std::string_view::npos) {
    return FurtherLines::key;
  }
  return text_of(rest).find_first_not_of("\t\n\r ") == std::string_view::npos ? FurtherLines::none : FurtherLines::text;
}

}  // namespace

SecretBytes first_line(Source& file) {
  Lookahead input{file};
  const auto skip_mark = [&](std::string_view mark) {
    const bool found = text_of(input.peek(1)) == mark.substr(0, 1) && text_of(input.peek(mark.size())) == mark;
    if (found) { input.skip(mark.size()); }
    return found;
  };
  const bool big_endian = skip_mark("\xFE\xFF");
  SecretBytes line;
  if (big_endian || skip_mark("\xFF\xFE")) {
    line = line_of_utf16(input, big_endian);
  } else {
    skip_mark("\xEF\xBB\xBF");
    line = line_of_bytes(input);
    decode_unmarked_utf16(line);
  }
  if (text_of(line).ends_with('\r')) { line.pop_back(); }
  return line;
}

SecretLine read_first_line(const std::string& path) {
  InputFile file{path};
  return concerning(file.name(), [&] { return SecretLine{first_line(file), further_lines(file)}; });
}

}  // namespace mdpc::internal
