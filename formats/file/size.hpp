// How long a ciphertext is for its data, and the data for its ciphertext. Neither takes a key.
#pragma once

#include "formats/file/encryption.hpp"
#include "formats/file/header.hpp"
#include "formats/message/layout.hpp"

namespace mdpc::internal {

/// The length of what `encrypt` writes, for recipients of these suites.
std::uint64_t ciphertext_bytes(std::span<const std::uint16_t> suite_ids, std::uint64_t data_bytes, Form form,
                               bool is_signed = false);

/// How many bytes a source has left. It reads them only if it must.
std::uint64_t length_of_rest(Source& source);

/// What a file holds, from its length. `rest` follows the header. Throws if no file has that length.
Layout::Size size_of_file(const Header& header, Source& rest);

}  // namespace mdpc::internal
