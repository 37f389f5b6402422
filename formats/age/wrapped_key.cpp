#include "formats/age/wrapped_key.hpp"

#include "formats/age/keys.hpp"
#include "formats/message/message.hpp"

namespace mdpc::internal::age {
namespace {

constexpr std::string_view stanza_type = "mdpc";

std::string argument_for(std::uint16_t suite_id) { return fmt::format("{:04x}", suite_id); }

[[noreturn]] void refuse_stanza(std::string_view flaw) {
  throw Error{Reason::damaged_header, fmt::format("the file's header is damaged: a stanza for mdpc {}", flaw)};
}

}  // namespace

WrappedKey WrappedKey::make(Recipient& recipient, ByteView file_key) {
  require_size(file_key, file_key_bytes);
  require_suite(recipient.suite_id());
  return {recipient.suite_id(), seal_short_message(recipient, Context::stanza, file_key)};
}

std::optional<WrappedKey> WrappedKey::from_stanza(std::span<const ByteView> words, ByteView body) {
  if (words.empty() || text_of(words[0]) != stanza_type) { return std::nullopt; }
  if (words.size() == 1) { refuse_stanza("names no suite"); }
  const auto* const id = std::ranges::find(suite_ids, text_of(words[1]), argument_for);
  if (id == suite_ids.end()) { return std::nullopt; }

  const std::size_t prefix = encapsulation_bytes(*id).value();
  if (words.size() != 2) { refuse_stanza("has more than one argument"); }
  if (body.size() != prefix + sealed_bytes(file_key_bytes)) { refuse_stanza("has the wrong length"); }
  if (const auto flaw = flaw_in_encapsulation(*id, body.first(prefix))) { refuse_stanza(*flaw); }
  return WrappedKey{*id, {body.begin(), body.end()}};
}

std::string WrappedKey::words() const { return fmt::format("{} {}", stanza_type, argument_for(suite_id)); }

}  // namespace mdpc::internal::age
