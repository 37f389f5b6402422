#include "formats/file/header.hpp"

#include "formats/check.hpp"
#include "formats/message/identity_search.hpp"
#include "formats/message/message.hpp"
#include "host/primitives.hpp"

namespace mdpc::internal {
namespace {

[[noreturn]] void refuse_header(const std::string& cause, Reason reason = Reason::damaged_header) {
  throw Error{reason, cause}.at_byte(0);
}

/// The right tag for a forged header is itself a secret.
SecretBytes tag_of(ByteView header, ByteView file_key) {
  const DeadStackWiper wiper;
  SecretBytes tag(header_tag_bytes);
  platform::hmac_sha512(file_key, tag, {bytes_of("mdpc/v1/header"), header});
  return tag;
}

void append_entry(PublicBytes& header, std::uint16_t id, ByteView body) {
  append(header, big_endian<2>(id));
  append(header, big_endian<2>(body.size()));
  append(header, body);
}

Error explain_no_fit(std::span<const std::uint16_t> stanzas, std::span<const std::uint16_t> tried) {
  const bool was_suite_tried = std::ranges::find_first_of(stanzas, tried) != stanzas.end();
  if (was_suite_tried && is_symmetric(stanzas.front())) { return {Reason::wrong_passphrase, "wrong passphrase"}; }
  const std::string wanted = "no key fits: it is for " + list_suites(stanzas);
  if (was_suite_tried) { return {Reason::for_other_key, wanted + ", but was encrypted to another key"}; }
  return {Reason::for_other_suite, wanted + (tried.empty() ? "" : ", and you gave " + list_suites(tried))};
}

}  // namespace

PublicBytes encode_header(std::span<const Stanza> stanzas, ByteView file_key, std::span<const Extension> extensions) {
  check_entry_count(extensions.size() + stanzas.size());
  check_stanzas(stanzas, extensions.size());
  PublicBytes out;
  append(out, bytes_of(name_magic));
  append(out, bytes_of(line_end_magic));
  append(out, big_endian<1>(format_version));
  append(out, big_endian<2>(extensions.size() + stanzas.size()));
  for (const Extension& extension : extensions) { append_entry(out, extension.type, extension.body); }
  for (const Stanza& stanza : stanzas) { append_entry(out, stanza.suite_id, stanza.message); }
  append(out, tag_of(out, file_key));
  declassify_bytes(Bytes{out}.last(header_tag_bytes), "the tag is part of the file");
  append(out, check_of(out));
  return out;
}

std::size_t header_bytes(std::size_t entries, std::size_t body_bytes) {
  return file_start.size() + 2 + entries * entry_bytes(body_bytes) + header_tag_bytes + check_bytes;
}

/// The view lasts until the next field is read.
ByteView Header::read_field(Source& source, std::size_t bytes) {
  const std::size_t start = encoded_.size();
  encoded_.resize(start + bytes);
  const std::size_t got = read_fully(source, Bytes{encoded_}.subspan(start));
  if (got < bytes) {
    refuse_header(fmt::format("cut short or damaged: it ends at byte {}, inside its header", start + got),
                  Reason::cut_short);
  }
  return ByteView{encoded_}.subspan(start);
}

/// With the version.
void Header::read_magic(Source& source) {
  if (!has_file_magic(read_field(source, name_magic.size()))) {
    refuse_header("damaged: it does not start as a file does");
  }
  if (text_of(read_field(source, line_end_magic.size())) != line_end_magic) {
    refuse_header(
        "damaged at byte 5: its line ends were converted, as by FTP in ASCII mode or git's autocrlf; "
        "copy it again as binary",
        Reason::line_ends_converted);
  }
  if (const std::uint8_t version = read_field(source, 1)[0]; version != format_version) {
    const std::string found = fmt::format("it has format version {}, and this mdpc reads version 1", version);
    if (version > format_version) { refuse_header(found + "; upgrade mdpc", Reason::needs_later_release); }
    refuse_header(found + "; byte 7 is damaged");
  }
}

Header::Header(Source& source, ExtensionTypes known) {
  read_magic(source);
  const auto count = read_big_endian<std::uint16_t>(read_field(source, 2));
  check_entry_count(count);
  std::vector<Stanza> entries(count);
  for (Stanza& entry : entries) {
    entry.suite_id = read_big_endian<std::uint16_t>(read_field(source, 2));
    append(entry.message, read_field(source, read_big_endian<std::uint16_t>(read_field(source, 2))));
  }
  read_field(source, header_tag_bytes + check_bytes);
  if (!ends_with_its_check(encoded_)) {
    refuse_header(fmt::format("damaged: the header, bytes 0 to {}, was changed; use another copy", size() - 1));
  }
  contents_ = HeaderContents::from_entries(std::move(entries), known);
}

std::vector<std::uint16_t> Header::suite_ids() const {
  std::vector<std::uint16_t> ids(stanzas().size());
  std::ranges::transform(stanzas(), ids.begin(), &Stanza::suite_id);
  return ids;
}

void Header::authenticate(ByteView file_key) const {
  if (file_key.size() != file_key_bytes) { refuse_header("malformed: the stanza that fits holds no 32-byte file key"); }
  const ByteView header = ByteView{encoded_}.first(encoded_.size() - header_tag_bytes - check_bytes);
  const ByteView tag = ByteView{encoded_}.subspan(header.size(), header_tag_bytes);
  if (!Mask::if_same<ByteView>(tag_of(header, file_key), tag).declassify("a forged header is reported")) {
    refuse_header(fmt::format("the header, bytes 0 to {}, was altered after it was written", size() - 1));
  }
}

SecretBytes Header::open(const FindIdentities& find_identities) const {
  const std::vector<std::uint16_t> ids = suite_ids();
  std::optional<SecretBytes> file_key;
  const IdentitySearch search{find_identities, ids, [&](Identity& identity) {
                                return std::ranges::any_of(stanzas(), [&](const Stanza& stanza) {
                                  if (stanza.suite_id == identity.suite_id()) {
                                    file_key = identity.unwrap(stanza.message);
                                  }
                                  return file_key.has_value();
                                });
                              }};
  if (!file_key) { throw search.failure(explain_no_fit(ids, search.suites_tried())); }
  authenticate(*file_key);
  return std::move(*file_key);
}

}  // namespace mdpc::internal
