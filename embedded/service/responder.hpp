// The board's end of its links: it turns bytes into requests, and carries out each exactly once.
#pragma once

#include "embedded/service/service.hpp"
#include "embedded/service/transport.hpp"

namespace mdpc::internal::board {

/// `hello` opens a session, with any token and sequence number. After it only the next number is a new request, and the
/// last one again gets the same reply again. Any other number or token ends the session, so nobody can take over one
/// that a killed host has left unlocked.
///
/// There is one session, however many links there are, and it belongs to the link that opened it. A reply goes out on
/// the link that asked.
class Responder {
 public:
  explicit Responder(Service& service) : service_{service} {}

  /// True if the byte completed a frame.
  bool receive(Transport& link, std::uint8_t byte);

  /// Says that this link's host has gone. That ends its session, and wipes any part of a request that it left.
  void hang_up(Transport& link);

 private:
  void answer(Transport& link, const Frame& request, ByteView fields);
  void refuse(Transport& link, const Frame& request, Reply reply);
  void end_session();

  Service& service_;
  std::array<std::uint8_t, frame_header_bytes + frame_check_bytes> short_frame_{};

  const Transport* session_link_ = nullptr;  ///< Null outside a session.
  Secret<max_frame_bytes> reply_buffer_;
  ByteView last_reply_;
  Secret<token_bytes> token_;
  std::uint32_t last_sequence_ = 0;
  std::uint8_t last_kind_ = 0;
};

}  // namespace mdpc::internal::board
