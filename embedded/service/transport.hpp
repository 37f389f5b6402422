// One of the board's links to a host: USB, the USART or a pseudo-terminal.
#pragma once

#include "formats/board/frame.hpp"

namespace mdpc::internal::board {

/// It may lose what it sends: the host then asks again.
class Transport {
 public:
  /// Sends this frame every 100 ms or so, until the next `send`. The bytes stay as they are until then.
  virtual void keep_sending(ByteView frame) = 0;
  virtual void send(ByteView frame) = 0;

 protected:
  ~Transport() = default;

 private:
  friend class Responder;
  FrameReader reader_;  ///< Each link has its own, so that noise on one cannot spoil a request on another.
};

}  // namespace mdpc::internal::board
