#include "keyring/passphrases.hpp"

#include "formats/keys/key_name.hpp"

namespace mdpc::internal {
namespace {

constexpr int tries_of_a_person = 3;

Error nobody_to_choose() { return {Reason::new_passphrase_needed, "a passphrase is needed"}; }

}  // namespace

std::unique_ptr<Passphrase> Passphrases::choose() {
  return std::make_unique<Passphrase>(kernels_, input_.choose(nobody_to_choose()));
}

std::unique_ptr<Passphrase> Passphrases::choose_or_make_up() {
  return std::make_unique<Passphrase>(kernels_, input_.choose_or_make_up(nobody_to_choose()));
}

RecalledSecret Passphrases::recall(const std::string& prompt, const std::function<bool(Passphrase&)>& fits) {
  for (int tries = 1;; ++tries) {
    RecalledSecret secret = input_.recall((tries == 1 ? "" : "That was wrong; try again.\n") + prompt,
                                          {Reason::passphrase_needed, "a passphrase is needed"});
    Passphrase passphrase{kernels_, secret.text};
    if (fits(passphrase) || secret.text.empty() || !input_.is_typed() || tries == tries_of_a_person) { return secret; }
  }
}

SecretKey Passphrases::unlock(const LockedKey& key, const std::string& file_name) {
  const std::string name =
      key.name.empty() ? file_name : fmt::format("{} ({})", file_name, key_title(key.fingerprint, key.name));
  return concerning(name, [&] {
    std::optional<SecretKey> unlocked;
    const auto fits = [&](Passphrase& passphrase) { return (unlocked = key.try_unlock(passphrase)).has_value(); };
    if (kept_ && fits(*kept_)) { return std::move(*unlocked); }
    const RecalledSecret secret = recall("Passphrase for " + name, fits);
    if (!unlocked) { throw LockedKey::wrong_passphrase().with_remark(secret.doubts()); }
    if (is_reused_) { kept_.emplace(kernels_, secret.text); }
    return std::move(*unlocked);
  });
}

}  // namespace mdpc::internal
