#include "formats/file/size.hpp"

#include "formats/armor/writer.hpp"
#include "formats/file/payload.hpp"
#include "formats/message/suite_ids.hpp"
#include "host/streams/memory_stream.hpp"

namespace mdpc::internal {

std::uint64_t ciphertext_bytes(std::span<const std::uint16_t> suite_ids, std::uint64_t data_bytes, Form form,
                               bool is_signed) {
  std::uint64_t start = form.raw ? 0 : header_bytes(suite_ids.size(), sealed_bytes(file_key_bytes)) + nonce_bytes;
  for (const std::uint16_t id : suite_ids) { start += encapsulation_bytes(id).value_or(0); }
  if (is_signed) { start += entry_bytes(signed_extension().body.size()); }
  const std::uint64_t pieces = is_signed ? Spans::bytes_for(data_bytes) : data_bytes;
  const std::uint64_t binary = Layout{start}.segment_start(pieces / full_piece_bytes) +
                               sealed_bytes(static_cast<std::size_t>(pieces % full_piece_bytes));
  return form.armored ? armored_bytes(form.raw ? Label::raw_message : Label::encrypted_file, binary) : binary;
}

std::uint64_t length_of_rest(Source& source) {
  NullSink nowhere;
  const std::optional<std::uint64_t> left = source.bytes_left();
  return left ? *left : copy_rest(nowhere, source);
}

Layout::Size size_of_file(const Header& header, Source& rest) {
  const std::uint64_t length = header.size() + length_of_rest(rest);
  const std::optional<Layout::Size> size = layout_after(header).size_of(length);
  if (!size) { throw Error{Reason::cut_short, fmt::format("cut short or extended: no file ends at byte {}", length)}; }
  return *size;
}

}  // namespace mdpc::internal
