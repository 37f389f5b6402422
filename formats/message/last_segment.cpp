#include "formats/message/last_segment.hpp"

namespace mdpc::internal {

ByteView without_blank_tail(ByteView bytes) {
  if (bytes.empty() || (bytes.back() != 0x00 && bytes.back() != 0xFF)) { return bytes; }
  const std::size_t last = text_of(bytes).find_last_not_of(text_of(bytes).back());
  return bytes.first(last == std::string_view::npos ? 0 : last + 1);
}

std::optional<std::size_t> last_segment_bytes(SegmentLocator* locator, std::uint64_t index, ByteView bytes) {
  const std::size_t guess = std::min(round_up(without_blank_tail(bytes).size(), 16), bytes.size() / 16 * 16);
  const std::size_t length = locator != nullptr ? locator->segment_starting(index, bytes).value_or(0) : guess;
  return is_segment_size(length) && length < full_segment_bytes ? std::optional{length} : std::nullopt;
}

std::optional<SecretBytes> piece_in(MessageKey& key, Context context, std::uint64_t index, ByteView segment) {
  SecretBytes piece;
  append(piece, segment);
  Opened opened{};
  key.open({context, index, piece.size(), piece}, {&opened, 1});
  if (opened.verdict != Verdict::intact) { return std::nullopt; }
  piece.resize(opened.piece_bytes);
  return piece;
}

std::optional<LastSegment> open_before_stray_bytes(MessageKey& key, Context context, std::uint64_t index,
                                                   ByteView bytes) {
  const std::optional<std::size_t> length = last_segment_bytes(key.locator(context).get(), index, bytes);
  if (!length || length == bytes.size()) { return std::nullopt; }
  std::optional<SecretBytes> piece = piece_in(key, context, index, bytes.first(*length));
  return piece ? std::optional{LastSegment{*length, std::move(*piece)}} : std::nullopt;
}

}  // namespace mdpc::internal
