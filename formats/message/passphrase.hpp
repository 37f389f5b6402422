// The passphrase suite: k comes from Argon2id, and s' holds its salt and costs.
#pragma once

#include <map>

#include "formats/message/message.hpp"

namespace mdpc::internal {

struct PassphraseCost {
  std::uint32_t passes = 3;
  std::uint32_t kibibytes = 262'144;
};

class Passphrase final : public Recipient, public Decapsulator {
 public:
  static constexpr std::uint16_t id = 0x0001;
  static constexpr std::size_t encapsulation_bytes = 24;

  /// Whether the costs in an s' are within the limits: 1 to 10 passes, and 8 KiB to 1 GiB.
  static bool is_encapsulation(ByteView bytes);

  /// `text` is normalised to NFC if it is valid UTF-8. `cost` is for the messages that it makes.
  Passphrase(const Kernels& kernels, ByteView text, PassphraseCost cost = {});

  /// From now on it keeps the k that it finds in each s', so that the files which share one cost a single stretch.
  void remember_keys() { remembers_ = true; }

  /// From now on all its messages have one s', and so one k, which it finds now. Each still has its own IV and data.
  /// Anyone can see that they belong together. Several threads may then encapsulate at once.
  void share_encapsulation();

  std::unique_ptr<Passphrase> copy() const;

  std::uint16_t suite_id() const override { return id; }
  std::unique_ptr<MessageKey> encapsulate(Context context, PublicBytes& out) override;
  std::unique_ptr<MessageKey> decapsulate(Context context, ByteView encapsulation) override;

 private:
  PublicBytes fresh_encapsulation() const;
  SecretBytes stretch(ByteView encapsulation) const;

  const Kernels& kernels_;
  SecretBytes text_;
  PassphraseCost cost_;
  bool remembers_ = false;
  std::map<std::string, SecretBytes> remembered_;  ///< k by s'.
  PublicBytes shared_;
};

}  // namespace mdpc::internal
