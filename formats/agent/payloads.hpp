// The payloads of the agent's messages. Each decoder throws malformed() for any bytes that its encoder would not write.
#pragma once

#include "core/dem/segments.hpp"
#include "formats/agent/message.hpp"
#include "formats/keys/keys.hpp"

namespace mdpc::internal::agent {

inline constexpr std::size_t max_held_keys = 256;
inline constexpr std::size_t max_port_bytes = 1024;
inline constexpr std::size_t max_segments_per_request = 24;
inline constexpr std::uint32_t max_seconds = 365 * 24 * 60 * 60;

/// One key can be held twice: as a seed, and on a board.
struct KeyId {
  bool is_on_board = false;
  Fingerprint fingerprint{};

  static KeyId decode(ByteView payload);
  SecretBytes encode() const;

  auto operator<=>(const KeyId&) const = default;
};

/// All that the agent tells of a key. The texts are as a client gave them, and not yet printable.
struct HeldKey {
  KeyId id;
  std::uint16_t suite_id = 0;
  std::uint32_t seconds = 0;  ///< Until it is forgotten: from 1 to max_seconds.
  std::string name;
  std::string port;  ///< An absolute path for a key on a board, and otherwise empty.
  std::uint8_t slot = 0;
};

SecretBytes encode_list(std::span<const HeldKey> keys);
std::vector<HeldKey> decode_list(ByteView payload);

struct Holding {
  HeldKey key;
  PublicBytes serial_number;  ///< The board's. No other ever gets the PIN.
  SecretBytes secret;         ///< The seed, or the board's PIN, which is empty if it has none.

  static Holding of_seed(const SecretKey& secret_key, std::uint32_t seconds);

  static Holding decode(ByteView payload);
  SecretBytes encode() const;
};

/// Segments of a stanza or a raw message, with the s' that they follow.
struct OpenRequest {
  KeyId id;
  ByteView encapsulation;
  SegmentRun run;

  /// It borrows the payload, in which the segments can then be opened.
  static OpenRequest decode(Bytes payload);
  SecretBytes encode() const;
};

/// The digest of a span. The agent puts the label before it, so it signs nothing that could pass for anything else.
struct SignRequest {
  KeyId id;
  SpanDigest digest{};

  static SignRequest decode(ByteView payload);
  SecretBytes encode() const;
};

/// For a run that has been opened. Only the pieces of intact segments are sent.
SecretBytes encode_opened(const SegmentRun& run, std::span<const Opened> results);
/// Leaves the run and the results as open_segments does.
void decode_opened(const SegmentRun& run, std::span<Opened> results, ByteView payload);

}  // namespace mdpc::internal::agent
