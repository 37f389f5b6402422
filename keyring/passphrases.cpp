#include "keyring/passphrases.hpp"

#include "formats/keys/key_name.hpp"

namespace mdpc::internal {

std::unique_ptr<Passphrase> Passphrases::choose() {
  return std::make_unique<Passphrase>(kernels_,
                                      input_.choose({Reason::new_passphrase_needed, "a passphrase is needed"}));
}

Passphrases::Recalled Passphrases::recall(const std::string& prompt) {
  RecalledSecret secret = input_.recall(prompt, {Reason::passphrase_needed, "a passphrase is needed"});
  return {std::make_unique<Passphrase>(kernels_, secret.text), std::move(secret)};
}

SecretKey Passphrases::unlock(const LockedKey& key, const std::string& file_name) {
  const std::string name =
      key.name.empty() ? file_name : fmt::format("{} ({})", file_name, key_title(key.fingerprint, key.name));
  const Recalled recalled = concerning(name, [&] { return recall("Passphrase for " + name); });
  try {
    return key.unlock(*recalled.passphrase);
  } catch (const Error& error) {
    throw error.about(name).with_remark(error.reason() == Reason::wrong_passphrase ? recalled.secret.doubts() : "");
  }
}

}  // namespace mdpc::internal
