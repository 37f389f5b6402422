// What passes between the agent and a client: one request, and one reply. See docs/agent-protocol.md.
#pragma once

#include "host/error.hpp"
#include "host/memory.hpp"
#include "host/streams/stream.hpp"

namespace mdpc::internal::agent {

inline constexpr std::uint8_t protocol_version = 1;
inline constexpr std::size_t max_payload_bytes = std::size_t{512} << 10;

enum class Kind : std::uint8_t {
  list = 1,
  hold = 2,
  forget = 3,
  public_key = 4,
  open = 5,
  sign = 6,

  done = 0x80,
  refused = 0x81,        ///< The payload is the cause, as text.
  other_version = 0x82,  ///< The request's version is not this reply's.
  closing = 0x83,        ///< The agent is about to exit, and takes no more keys.
};

struct Message {
  Kind kind{};
  SecretBytes payload = {};  // NOLINT(readability-redundant-member-init): many have none.
  std::uint8_t version = protocol_version;
};

void write_message(Sink& sink, const Message& message);

/// Of any version and kind. The Error has Reason::hung_up if the source ends first.
Message read_message(Source& source);

/// The error for bytes that break the protocol.
inline Error malformed() { return {Reason::io, "it does not keep to the agent's protocol"}; }

}  // namespace mdpc::internal::agent
