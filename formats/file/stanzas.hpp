// What a header says: who can open the file, and how it is to be read. See docs/formats.md, "Files".
#pragma once

#include "formats/message/recipient_and_identity.hpp"

namespace mdpc::internal {

inline constexpr std::size_t file_key_bytes = 32;

/// Of recipients and extensions together.
inline constexpr std::size_t max_stanzas = 1024;

/// The file key, sealed for one recipient. The suite may be one that this release does not know.
struct Stanza {
  std::uint16_t suite_id;
  PublicBytes message;
};

Stanza make_stanza(Recipient& recipient, ByteView file_key);

/// It is stored like a stanza, but is no recipient. It changes what the file means, so a reader must know its type, and
/// whoever writes a new header for the same data must keep it.
struct Extension {
  std::uint16_t type;
  PublicBytes body;

  bool operator==(const Extension&) const = default;
};

/// The length of a stanza or an extension in a header, with its id and its length.
constexpr std::size_t entry_bytes(std::size_t body_bytes) { return 4 + body_bytes; }

struct ExtensionType {
  std::uint16_t id;  ///< From 0x8000 to 0xEFFF.
  bool (*is_well_formed)(ByteView body);
};

using ExtensionTypes = std::span<const ExtensionType>;

/// It says that the payload holds spans. Its body is the id of the suite that signs them.
inline constexpr ExtensionType signed_type{0x8001, [](ByteView body) { return body.size() == 2; }};
Extension signed_extension();
bool says_signed(std::span<const Extension> extensions);

/// The types that this release reads.
inline constexpr std::array known_extensions{signed_type};

struct HeaderContents {
  std::vector<Extension> extensions;  ///< They come first, each type at most once.
  std::vector<Stanza> stanzas;        ///< At least one.

  /// Sorts a header's entries into the two kinds, and throws an Error for any that a reader must refuse.
  static HeaderContents from_entries(std::vector<Stanza> entries, ExtensionTypes known);
};

/// Throws unless a header may have so many entries.
void check_entry_count(std::size_t count);

/// For a writer: throws unless so many recipients fit beside these extensions.
void check_recipient_count(std::size_t count, std::span<const Extension> extensions);

/// Throws for recipients' stanzas that a reader must refuse. Messages count them after so many other entries.
void check_stanzas(std::span<const Stanza> stanzas, std::size_t entries_before);

}  // namespace mdpc::internal
