// Reads the armored blocks in a text, one after another. docs/formats.md, "Armor", has the rules.
#pragma once

#include "formats/armor/base64_decoder.hpp"
#include "formats/armor/lookalikes.hpp"
#include "formats/armor/markers.hpp"

namespace mdpc::internal {

/// Pairs each BEGIN marker with its END, and has what lies between them decoded. It reports damage as an Error with its
/// line, once it has given all the bytes before that. Constant time in the data of every block.
class ArmorReader {
 public:
  ArmorReader(const Kernels& kernels, Source& source, std::optional<Comments> comments = {})
      : text_{source, comments}, markers_{text_}, base64_{kernels, text_} {}
  ArmorReader(const ArmorReader&) = delete;
  ArmorReader& operator=(const ArmorReader&) = delete;

  /// Passes over other text, to just after the next BEGIN marker. Nothing at the end of the input.
  /// The block must then be decoded or skipped to its end.
  std::optional<Label> next_block();

  /// The next of the block's bytes, valid until the next call. Empty once the END marker has been read.
  ByteView decode();

  /// Like `decode`, but it stops short of any marker and does not wait for input. So empty only means "none yet".
  ByteView decode_available() { return in_block_ ? base64_.decode_available() : ByteView{}; }

  void skip_block();

  /// As in Base64Decoder. Damage to the markers is still thrown. Once the block has ended, in either way,
  /// `finish_group` has its last bytes.
  void go_on_past_damage(std::function<void(const Error&)> report) { base64_.go_on_past_damage(std::move(report)); }
  ByteView finish_group() { return base64_.finish_group(); }

  /// The line of the last BEGIN marker.
  std::uint64_t block_line() const { return begin_.line; }

  /// The bytes that the last block takes up in the text, markers included, once it has been read.
  std::pair<std::uint64_t, std::uint64_t> block_extent() const { return {begin_.offset, text_.offset()}; }

  /// What has been met so far.
  const MarkerScanner& markers() const { return markers_; }
  const OtherText& other_text() const { return markers_.other_text(); }
  Gap gap() const { return text_.gap(); }  ///< The last one.
  const std::vector<Lookalike>& lookalikes() const { return lookalikes_; }

 private:
  std::optional<Marker> cross_gap();
  void check_end(const std::optional<Marker>& marker) const;
  void read_end();

  Text text_;
  MarkerScanner markers_;
  Base64Decoder base64_;
  std::vector<Lookalike> lookalikes_;
  Marker begin_{};
  bool in_block_ = false;
  bool is_begin_claimed_ = false;  ///< A BEGIN marker counts as skipped text until its block is decoded.
};

}  // namespace mdpc::internal
