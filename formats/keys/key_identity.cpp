#include "formats/keys/key_identity.hpp"

#include "formats/message/local_key.hpp"

namespace mdpc::internal {

std::unique_ptr<MessageKey> decapsulate_with(Workspace workspace, const SecretKey& secret, ByteView encapsulation) {
  const Suite& suite = for_encryption(*secret.suite);
  auto key = std::make_unique<LocalKey>(workspace.kernels(), suite.kem.sizes().key);
  if (!suite.decapsulate(workspace, key->bytes(), secret.seed, secret.fingerprint, encapsulation)) { return nullptr; }
  return key;
}

const SecretKey& KeyIdentity::secret_key() {
  if (const auto* locked = std::get_if<LockedKey>(&key_)) {
    if (!unlock_) { throw Error{Reason::passphrase_needed, "the key is locked, and no passphrase was given"}; }
    key_ = unlocking_.guard([&] { return unlock_(*locked); });
  }
  return std::get<SecretKey>(key_);
}

std::unique_ptr<MessageKey> KeyIdentity::decapsulate(Context /*context*/, ByteView encapsulation) {
  const SecretKey& secret = secret_key();
  return decapsulate_with(SuiteScratch{kernels_, for_encryption(*secret.suite)}.workspace(), secret, encapsulation);
}

}  // namespace mdpc::internal
