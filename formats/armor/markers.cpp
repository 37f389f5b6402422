#include "formats/armor/markers.hpp"

#include "formats/armor/mangling.hpp"
#include "host/streams/memory_stream.hpp"

namespace mdpc::internal {
namespace {

constexpr std::size_t marker_dashes = 5;
constexpr std::size_t longest_marker_text = 64;

std::size_t drop_dashes(Text& text, std::size_t most) {
  std::size_t count = 0;
  for (; count < most; ++count) {
    const auto next = text.peek();
    if (!next || !next->is('-')) { break; }
    text.drop();
  }
  return count;
}

std::string read_label(Text& text) {
  std::string label;
  for (auto next = text.peek(); next && !next->is('-') && next->code < 0x80 && label.size() < longest_marker_text;
       next = text.peek()) {
    label.push_back(static_cast<char>(declassify(next->code, "a label is public")));
    text.drop();
  }
  return label;
}

}  // namespace

Label Marker::kind() const {
  for (std::size_t i = 0; i < label_texts.size(); ++i) {
    std::string known{label_texts.at(i)};
    std::erase(known, ' ');
    if (known == label) { return static_cast<Label>(i); }
  }
  return Label::unknown;
}

std::optional<Marker> MarkerScanner::read() {
  // The marker starts at the last five of a longer run of dashes.
  std::array<std::uint64_t, marker_dashes> offsets{};
  std::size_t dashes = 0;
  for (auto next = text_.peek(); next && next->is('-'); next = text_.peek()) {
    offsets.at(dashes++ % marker_dashes) = text_.character_offset();
    text_.drop();
  }
  if (dashes > marker_dashes) { other_text_.note_any(); }
  const std::uint64_t line = text_.line();
  const auto first = text_.peek();
  if (dashes < marker_dashes || !first) { return std::nullopt; }
  const bool begins = Mask::if_equal(first->code, 'B').declassify("this is a marker or other text");
  if (!text_.drop_word(begins ? "BEGIN" : "END")) { return std::nullopt; }

  Marker marker{begins, read_label(text_), line, offsets.at(dashes % marker_dashes)};
  if (!marker.label.starts_with("MDPC")) {
    other_text_.note_foreign_label(marker.label);
    return std::nullopt;
  }
  saw_marker_ = true;
  saw_key_marker_ = saw_key_marker_ || is_key(marker.kind());
  if (drop_dashes(text_, marker_dashes) < marker_dashes) {
    const auto next = text_.peek();
    const Mangling cause = next && next->is_typographic_dash() ? Mangling::dashes : Mangling::label;
    throw damaged_line(line, "a marker does not end in five dashes: the block " + std::string{explanation_of(cause)});
  }
  return marker;
}

std::optional<Marker> MarkerScanner::find() {
  text_.start_gap();
  while (const auto next = text_.peek()) {
    if (!next->is('-')) {
      other_text_.pass_over(text_, *next);
    } else if (auto marker = read()) {
      text_.end_gap(marker->offset);
      return marker;
    }
    other_text_.note_any();
  }
  return std::nullopt;
}

bool mentions_begin(ByteView bytes) {
  MemorySource source{bytes};
  Text text{source};
  while (text.peek()) {
    const std::size_t dashes = drop_dashes(text, SIZE_MAX);
    if (dashes >= marker_dashes && text.drop_word("BEGIN")) { return true; }
    if (dashes == 0) { text.drop(); }
  }
  return false;
}

}  // namespace mdpc::internal
