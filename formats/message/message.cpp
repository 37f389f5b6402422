#include "formats/message/message.hpp"

#include "formats/message/last_segment.hpp"

namespace mdpc::internal {

PublicBytes seal_short_message(Recipient& recipient, Context context, ByteView data) {
  PublicBytes message;
  const auto key = recipient.encapsulate(context, message);
  SecretBytes segment(sealed_bytes(data.size()));
  std::ranges::copy(data, segment.begin());
  key->seal({context, 0, segment.size(), segment}, data.size());
  append(message, segment);
  return message;
}

std::optional<OpenedStart> Decapsulator::open_start(Context context, ByteView start) {
  const std::size_t prefix = encapsulation_bytes(suite_id()).value_or(SIZE_MAX);
  if (start.size() < prefix || flaw_in_encapsulation(suite_id(), start.first(prefix))) { return std::nullopt; }
  const ByteView segment = start.subspan(prefix, std::min(start.size() - prefix, full_segment_bytes));
  const bool may_have_stray_bytes = context == Context::raw_message && segment.size() > min_segment_bytes;
  if (!is_segment_size(segment.size()) && !may_have_stray_bytes) { return std::nullopt; }

  OpenedStart result{decapsulate(context, start.first(prefix)), {}};
  if (!result.key) { return std::nullopt; }
  if (is_segment_size(segment.size())) {
    append(result.piece, segment);
    Opened opened{};
    result.key->open({context, 0, segment.size(), result.piece}, {&opened, 1});
    result.piece.resize(opened.piece_bytes);
    if (opened.verdict != Verdict::wrong_tag) { return result; }
  }
  auto last = may_have_stray_bytes ? open_before_stray_bytes(*result.key, context, 0, segment) : std::nullopt;
  if (!last) { return std::nullopt; }
  result.piece = std::move(last->piece);
  return result;
}

std::optional<SecretBytes> Decapsulator::unwrap(ByteView stanza) {
  std::optional<OpenedStart> opened = open_start(Context::stanza, stanza);
  return opened ? std::optional{std::move(opened->piece)} : std::nullopt;
}

std::unique_ptr<MessageKey> Decapsulator::open_raw(ByteView start) {
  std::optional<OpenedStart> opened = open_start(Context::raw_message, start);
  return opened ? std::move(opened->key) : nullptr;
}

}  // namespace mdpc::internal
