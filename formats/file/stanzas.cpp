#include "formats/file/stanzas.hpp"

#include "core/kem/catalogue.hpp"
#include "formats/message/message.hpp"

namespace mdpc::internal {
namespace {

bool is_extension(const Stanza& entry) { return entry.suite_id >= 0x8000 && entry.suite_id <= 0xEFFF; }

[[noreturn]] void refuse_entry(std::size_t index, const Stanza& entry, std::string_view flaw,
                               Reason reason = Reason::damaged_header) {
  const std::string purpose = entry.suite_id == signed_type.id ? "signatures" : suite_name(entry.suite_id);
  throw Error{reason, fmt::format("stanza {} of the header, for {}, {}", index + 1, purpose, flaw)}.at_byte(0);
}

std::optional<std::string_view> flaw_in_stanza(const Stanza& stanza, bool is_alone) {
  if (is_extension(stanza)) { return "is no recipient"; }
  const std::optional<std::size_t> prefix = encapsulation_bytes(stanza.suite_id);
  if (!prefix) { return std::nullopt; }
  if (stanza.message.size() != *prefix + sealed_bytes(file_key_bytes)) { return "has the wrong length"; }
  if (const auto flaw = flaw_in_encapsulation(stanza.suite_id, ByteView{stanza.message}.first(*prefix))) {
    return flaw;
  }
  if (is_symmetric(stanza.suite_id) && !is_alone) {
    return "is not the only one, so another recipient could have forged this file";
  }
  return std::nullopt;
}

}  // namespace

Extension signed_extension() {
  Extension extension{signed_type.id, {}};
  append(extension.body, big_endian<2>(signing_suite.id));
  return extension;
}

bool says_signed(std::span<const Extension> extensions) {
  return std::ranges::count(extensions, signed_type.id, &Extension::type) != 0;
}

Stanza make_stanza(Recipient& recipient, ByteView file_key) {
  return {recipient.suite_id(), seal_short_message(recipient, Context::stanza, file_key)};
}

void check_entry_count(std::size_t count) {
  if (count == 0 || count > max_stanzas) {
    throw Error{count == 0 ? Reason::damaged_header : Reason::past_limit,
                fmt::format("a header with {} recipients is outside the limits of 1 to 1,024", count)}
        .at_byte(0);
  }
}

void check_recipient_count(std::size_t count, std::span<const Extension> extensions) {
  if (extensions.size() + count <= max_stanzas) { return; }
  throw Error{Reason::past_limit, says_signed(extensions)
                                      ? "it would be past the limit of 1,023 recipients for a signed file"
                                      : "it would be past the limit of 1,024 recipients"};
}

void check_stanzas(std::span<const Stanza> stanzas, std::size_t entries_before) {
  check_entry_count(stanzas.size());
  for (std::size_t i = 0; i < stanzas.size(); ++i) {
    if (const auto flaw = flaw_in_stanza(stanzas[i], stanzas.size() == 1)) {
      refuse_entry(entries_before + i, stanzas[i], *flaw);
    }
  }
}

HeaderContents HeaderContents::from_entries(std::vector<Stanza> entries, ExtensionTypes known) {
  HeaderContents contents;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    Stanza& entry = entries[i];
    if (!is_extension(entry)) {
      contents.stanzas.push_back(std::move(entry));
      continue;
    }
    const auto type = std::ranges::find(known, entry.suite_id, &ExtensionType::id);
    if (type == known.end()) {
      refuse_entry(i, entry, "changes what the file means; upgrade mdpc", Reason::needs_later_release);
    }
    if (!contents.stanzas.empty()) { refuse_entry(i, entry, "is an extension, but follows a recipient"); }
    if (std::ranges::count(contents.extensions, type->id, &Extension::type) != 0) {
      refuse_entry(i, entry, "comes twice");
    }
    if (!type->is_well_formed(entry.message)) { refuse_entry(i, entry, "is malformed"); }
    if (type->id == signed_type.id && entry.message != signed_extension().body) {
      refuse_entry(i, entry, "names a suite that this mdpc cannot check; upgrade mdpc", Reason::needs_later_release);
    }
    contents.extensions.push_back({type->id, std::move(entry.message)});
  }
  check_stanzas(contents.stanzas, contents.extensions.size());
  return contents;
}

}  // namespace mdpc::internal
