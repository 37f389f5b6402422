#include "formats/file/ciphertext.hpp"

#include "formats/file/header.hpp"

namespace mdpc::internal {

Ciphertext::Ciphertext(const Kernels& kernels, Source& input, bool said_raw, IfUnknown if_unknown)
    : input_{input}, is_raw_{said_raw} {
  const ByteView peeked = input_.peek(256);
  const SecretBytes start{peeked.begin(), peeked.end()};
  if (has_file_magic(start) || (said_raw && !mentions_begin(start) && !has_lookalike(start))) { return; }
  if (if_unknown == IfUnknown::take_as_binary) { input_.mark(); }
  try {
    ArmoredCiphertext& armor = armor_.emplace(kernels, input_, start);
    input_.unmark();
    decoded_.emplace(armor);
    is_raw_ = armor.label() == Label::raw_message;
  } catch (const Error& error) {
    const bool is_unknown = error.failure() == Failure::damaged && error.reason() != Reason::key_not_file;
    if (if_unknown == IfUnknown::refuse || said_raw || !is_unknown) { throw; }
    input_.rewind();
    why_unknown_ = error;
  }
}

Error Ciphertext::explain(const Error& error) const {
  const std::optional<std::uint64_t> offset = error.offset();
  if (!armor_ || !offset) { return error; }
  const std::uint64_t line =
      armor_->first_line() + 1 + *offset / Base64Kernels::line_bytes;  // Unless it was rewrapped.
  return error.located(fmt::format("from about line {}, counting decoded bytes", line));
}

}  // namespace mdpc::internal
