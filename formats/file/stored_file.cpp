#include "formats/file/stored_file.hpp"

namespace mdpc::internal {
namespace {

Source& file_in(Ciphertext& input) {
  if (input.is_raw()) {
    throw Error{Reason::damaged, "a raw message has no header to change; decrypt it and encrypt it again"};
  }
  return input.bytes();
}

}  // namespace

StoredFile::StoredFile(const Kernels& kernels, Source& input, ExtensionTypes known)
    : kernels_{kernels}, input_{kernels, input, false}, header_{file_in(input_), known} {
  refuse_other_text();
}

void StoredFile::refuse_other_text() const {
  if (input_.has_other_text()) {
    throw Error{Reason::damaged,
                "it has other text around its armor, which would be lost; put the block in a file of its own"};
  }
}

void StoredFile::open(const FindIdentities& find_identities) {
  file_key_ = header_.open([&](std::span<const std::uint16_t> suite_ids, const TryIdentity& fits) {
    find_identities(suite_ids, [&](const OfferedIdentity& offered) { return fits(opener_ = offered); });
  });
}

void StoredFile::read_bytes(const std::function<void(Source&)>& read) {
  try {
    read(input_.bytes());
  } catch (const Error& error) { throw input_.explain(error); }
  refuse_other_text();
}

void StoredFile::read_segments(const std::function<void(const SealedStream&)>& read) {
  read_bytes([&](Source& rest) { read(Payload{kernels_, rest, header_, file_key_}.stream()); });
}

}  // namespace mdpc::internal
