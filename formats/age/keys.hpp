// mdpc keys as age's recipients and identities. See docs/formats.md, "Keys in age files".
#pragma once

#include "formats/keys/key_file.hpp"

namespace mdpc::internal::age {

/// The suites that age files may use. For the others, whoever sees whether files open can recover the key, and a plugin
/// often opens files with nobody watching.
inline constexpr std::array<std::uint16_t, 6> suite_ids{0x0101, 0x0103, 0x0105, 0x0201, 0x0203, 0x0205};

/// Throws for a key of any other. So do all the functions below.
void require_suite(std::uint16_t suite_id);

/// age refuses a longer line in a file of recipients.
inline constexpr std::size_t longest_listed_recipient = 8192;

SecretBytes encode_recipient(const PublicKey& key);
PublicKey decode_recipient(ByteView text);

/// The empty identity, which stands for every key that can be found.
struct AnyKey {};

/// An identity is that, or points to a key by its fingerprint, or holds one.
using NamedKey = std::variant<AnyKey, Fingerprint, StoredKey>;

SecretBytes encode_identity(const NamedKey& key);
NamedKey decode_identity(ByteView text);

}  // namespace mdpc::internal::age
