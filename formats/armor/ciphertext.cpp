#include "formats/armor/ciphertext.hpp"

#include "formats/armor/foreign.hpp"
#include "host/error.hpp"
#include "host/streams/memory_stream.hpp"

namespace mdpc::internal {

ArmoredCiphertext::ArmoredCiphertext(const Kernels& kernels, Source& text, ByteView start)
    : text_{text}, reader_{kernels, text} {
  std::optional<Label> found;
  Error cause{Reason::not_mdpc, "not an mdpc file: it has neither mdpc's first bytes nor its armor"};
  try {
    found = next_ciphertext();
    if (reader_.markers().saw_key_marker()) { cause = {Reason::key_not_file, "this is a key, not an encrypted file"}; }
  } catch (const Error& error) {
    if (error.failure() != Failure::damaged) { throw; }
    const bool past_the_limit = !reader_.markers().saw_marker() && !reader_.other_text().binary_file_offset();
    cause = past_the_limit ? cause.with_remark("Armor must start within the limit of 1 MiB") : error;
    if (past_the_limit && is_blank(reader_.gap().bytes)) {  // It may be a device, and never have held a file.
      throw cause.with_remark("All of that is blank, so a file that was here is damaged");
    }
  }
  if (!found) {
    const std::vector<Error> mangled = skipped();
    if (!mangled.empty() && !reader_.markers().saw_marker()) { throw Error{mangled.front()}; }
    throw identify_foreign(start, reader_.other_text().foreign_label()).value_or(cause);
  }
  label_ = *found;
  first_line_ = reader_.block_line();
}

std::vector<Error> ArmoredCiphertext::skipped() const {
  std::vector<Error> causes;
  for (const Lookalike& lookalike : reader_.lookalikes()) {
    if (lookalike.kind == Lookalike::Kind::ciphertext) { causes.push_back(lookalike.cause); }
  }
  return causes;
}

std::optional<Label> ArmoredCiphertext::next_ciphertext() {
  const auto refuse_binary_file = [&] {
    if (const auto offset = reader_.other_text().binary_file_offset()) {
      throw Error{
          Reason::damaged,
          fmt::format(
              "a binary mdpc file starts at byte {}, after other data; unpack it or cut it out, and use it alone",
              *offset)};
    }
  };
  std::optional<Label> label;
  try {
    for (label = reader_.next_block(); label && !is_ciphertext(*label); label = reader_.next_block()) {
      reader_.skip_block();
    }
  } catch (const Error&) {
    refuse_binary_file();  // A long one runs into the limit on other text.
    throw;
  }
  refuse_binary_file();
  return label;
}

void ArmoredCiphertext::go_on_past_damage(const std::function<void(const Error&)>& report) {
  report_ = report;
  reader_.go_on_past_damage(report);
}

template <typename Decode>
void ArmoredCiphertext::refill(Decode decode) {
  if (!decoded_.empty() || has_ended_at_damage_) { return; }
  try {
    decoded_ = decode();
  } catch (const Error& error) {
    if (!report_ || error.failure() != Failure::damaged) { throw; }
    report_(error);
    has_ended_at_damage_ = true;
    decoded_ = reader_.finish_group();
  }
}

std::size_t ArmoredCiphertext::read(Bytes out) {
  refill([&] {
    ByteView bytes = reader_.decode();
    if (bytes.empty()) { bytes = reader_.finish_group(); }
    if (bytes.empty() && next_ciphertext()) {
      throw damaged_line(reader_.block_line(), "a second ciphertext starts here; decrypt each from a file of its own");
    }
    return bytes;
  });
  return take_front(out, decoded_);
}

bool ArmoredCiphertext::ready() {
  refill([&] { return reader_.decode_available(); });
  return !decoded_.empty() || has_ended_at_damage_;
}

}  // namespace mdpc::internal
