// The stanza of an age file in which its file key is wrapped for an mdpc key: `-> mdpc ID`, and then a message.
#pragma once

#include "formats/message/recipient_and_identity.hpp"

namespace mdpc::internal::age {

inline constexpr std::size_t file_key_bytes = 16;

/// In one file.
inline constexpr std::size_t max_wrapped_keys = 1024;

struct WrappedKey {
  std::uint16_t suite_id;
  PublicBytes message;

  static WrappedKey make(Recipient& recipient, ByteView file_key);

  /// From a stanza's type and arguments, and its body. Nothing if it is another plugin's, or for a suite that age files
  /// may not use. It throws if the stanza is ours, but invalid.
  static std::optional<WrappedKey> from_stanza(std::span<const ByteView> words, ByteView body);

  /// The stanza's type and argument. Its body is the message.
  std::string words() const;
};

}  // namespace mdpc::internal::age
