// A secret key in this process, as an identity.
#pragma once

#include "formats/keys/key_file.hpp"
#include "host/error.hpp"

namespace mdpc::internal {

/// The k in an s', or null if the suite rejects it. The caller owns the scratch, and wipes the stack afterwards.
std::unique_ptr<MessageKey> decapsulate_with(Workspace workspace, const SecretKey& secret, ByteView encapsulation);

class KeyIdentity final : public Decapsulator {
 public:
  using Unlock = std::function<SecretKey(const LockedKey&)>;

  /// A locked key is given to `unlock` once, when it is first needed.
  KeyIdentity(const Kernels& kernels, StoredKey key, Unlock unlock = {})
      : kernels_{kernels}, key_{std::move(key)}, unlock_{std::move(unlock)} {}

  bool is_locked() const { return std::holds_alternative<LockedKey>(key_); }
  Fingerprint fingerprint() const { return fingerprint_of(key_); }
  std::string name() const { return name_of_key(key_); }
  const StoredKey& stored() const { return key_; }
  const SecretKey& secret_key();

  std::uint16_t suite_id() const override { return suite_of(key_).id; }
  std::unique_ptr<MessageKey> decapsulate(Context context, ByteView encapsulation) override;

 private:
  const Kernels& kernels_;
  StoredKey key_;
  Unlock unlock_;
  StickyFailure unlocking_;
};

}  // namespace mdpc::internal
