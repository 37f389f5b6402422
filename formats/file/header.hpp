// A file's header as bytes, with the tag and the check that follow it. See docs/formats.md, "Files".
#pragma once

#include "formats/file/stanzas.hpp"
#include "formats/file_magic.hpp"
#include "host/streams/stream.hpp"

namespace mdpc::internal {

inline constexpr std::size_t header_tag_bytes = 32;

/// header ‖ tag ‖ check. Throws rather than write stanzas that readers would refuse.
PublicBytes encode_header(std::span<const Stanza> stanzas, ByteView file_key,
                          std::span<const Extension> extensions = {});

/// The length of that, for entries whose bodies each have so many bytes.
std::size_t header_bytes(std::size_t entries, std::size_t body_bytes);

class Header {
 public:
  /// Reads header ‖ tag ‖ check, and not a byte more. Refuses all that can be refused without a key.
  explicit Header(Source& source, ExtensionTypes known = known_extensions);

  const std::vector<Extension>& extensions() const { return contents_.extensions; }
  bool is_signed() const { return says_signed(extensions()); }

  /// One for each recipient.
  const std::vector<Stanza>& stanzas() const { return contents_.stanzas; }
  std::vector<std::uint16_t> suite_ids() const;

  /// The bytes that were read.
  std::uint64_t size() const { return encoded_.size(); }

  /// The file key, from the first stanza that an identity fits, once it has authenticated the header.
  SecretBytes open(const FindIdentities& find_identities) const;

 private:
  ByteView read_field(Source& source, std::size_t bytes);
  void read_magic(Source& source);
  void authenticate(ByteView file_key) const;

  PublicBytes encoded_;
  HeaderContents contents_;
};

}  // namespace mdpc::internal
