#include "formats/armor/reader.hpp"

#include <utility>

namespace mdpc::internal {

/// A gap is searched even if it is past its limit, as a long ciphertext with mangled markers is.
std::optional<Marker> ArmorReader::cross_gap() {
  std::optional<Marker> marker;
  try {
    marker = markers_.find();
  } catch (const Error& error) {
    if (error.reason() == Reason::past_limit) { find_lookalikes(lookalikes_, text_.gap()); }
    throw;
  }
  find_lookalikes(lookalikes_, text_.gap());
  return marker;
}

std::optional<Label> ArmorReader::next_block() {
  const std::size_t known = lookalikes_.size();
  const std::optional<Marker> marker = cross_gap();
  if (!marker) { return std::nullopt; }
  if (!marker->begins) {
    const bool is_begin_mangled = lookalikes_.size() > known && lookalikes_.back().has_markers;
    throw damaged_line(marker->line, std::string{"an END marker has no BEGIN; "} +
                                         (is_begin_mangled ? std::string{"see "} + lookalikes_.back().cause.what()
                                                           : "the start of the block was lost"));
  }
  begin_ = *marker;
  in_block_ = true;
  is_begin_claimed_ = false;
  base64_.start_block();
  return begin_.kind();
}

void ArmorReader::check_end(const std::optional<Marker>& marker) const {
  if (!marker || marker->begins) {
    throw damaged_line(begin_.line, "this block has no END marker; it was cut short", Reason::cut_short);
  }
  if (marker->label != begin_.label) {
    throw damaged_line(marker->line,
                       fmt::format("the END marker's label differs from BEGIN's on line {}", begin_.line));
  }
}

void ArmorReader::skip_block() {
  check_end(markers_.find());
  in_block_ = false;
}

/// From the first dash after the base64.
void ArmorReader::read_end() {
  const std::uint64_t line = text_.line();
  const std::uint64_t offset = text_.character_offset();
  const std::optional<Marker> marker = markers_.read();
  if (!marker && text_.peek()) {
    return base64_.meet_damage(damaged_line(
        line, text_.peek()->is_typographic_dash() ? "the block " + std::string{explanation_of(Mangling::dashes)}
                                                  : "'-' does not belong in base64, and starts no mdpc END marker"));
  }
  check_end(marker);
  if (base64_.is_in_mid_group()) {
    base64_.meet_damage(damaged_line(line, "the base64 ends in mid-group: characters were lost or added"));
  }
  text_.mark_useful(offset);
  in_block_ = false;
}

ByteView ArmorReader::decode() {
  base64_.throw_pending_damage();
  if (in_block_ && !std::exchange(is_begin_claimed_, true)) { text_.mark_useful(begin_.offset); }
  while (in_block_) {
    const auto next = text_.peek();
    if (!next) {
      check_end(std::nullopt);
    } else if (next->is('-')) {
      read_end();
    } else if (const ByteView data = base64_.decode_available(); !data.empty()) {
      return data;
    }
  }
  return {};
}

}  // namespace mdpc::internal
