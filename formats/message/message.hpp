// Messages s' ‖ segments: making the short ones in stanzas and locked keys, and finding the key that fits one.
#pragma once

#include "formats/message/recipient_and_identity.hpp"
#include "formats/message/suite_ids.hpp"
#include "host/error.hpp"

namespace mdpc::internal {

/// message(context, data), for data shorter than a full piece.
PublicBytes seal_short_message(Recipient& recipient, Context context, ByteView data);

/// A message's k, and the piece in its first segment, which is empty if its padding was wrong.
struct OpenedStart {
  std::unique_ptr<MessageKey> key;
  SecretBytes piece;
};

/// An identity that finds k itself: a secret key, a passphrase or a board.
class Decapsulator : public Identity {
 public:
  /// The k that this identity finds in s'; only a segment's τ tells whether it fits. Null if s' is plainly for nobody.
  virtual std::unique_ptr<MessageKey> decapsulate(Context context, ByteView encapsulation) = 0;

  /// `start` is the message, or at least its s' and a full segment. Nothing if the first τ is not right.
  /// A raw message fits even if stray bytes follow it.
  std::optional<OpenedStart> open_start(Context context, ByteView start);

  std::optional<SecretBytes> unwrap(ByteView stanza) override;
  std::unique_ptr<MessageKey> open_raw(ByteView start) override;
};

}  // namespace mdpc::internal
