// Gets the passphrases of files and of locked keys.
#pragma once

#include "formats/keys/keys.hpp"
#include "keyring/secret_input.hpp"

namespace mdpc::internal {

class Passphrases {
 public:
  /// Without a file, the prompter is asked.
  Passphrases(KeyContext context, std::optional<std::string> file)
      : kernels_{context.kernels}, input_{context, "passphrase", std::move(file), "a passphrase file"} {}

  /// A passphrase to encrypt with. It is never empty.
  std::unique_ptr<Passphrase> choose();

  /// The same, but a person may have one made up.
  std::unique_ptr<Passphrase> choose_or_make_up();

  /// Gets a passphrase, and has `fits` try it. A person has three tries, and gives up with an empty one. It returns the
  /// last, which is wrong unless `fits` has said otherwise.
  RecalledSecret recall(const std::string& prompt, const std::function<bool(Passphrase&)>& fits);

  /// Gets a key's passphrase, and uses it.
  SecretKey unlock(const LockedKey& key, const std::string& file_name);

  /// From now on, the passphrase that has unlocked a key is kept, and tried on the next before anyone is asked.
  void reuse_between_keys() { is_reused_ = true; }

  bool has_file() const { return input_.has_file(); }

  /// Wipes all passphrases that it has kept.
  void forget() {
    input_.forget();
    kept_.reset();
  }

 private:
  const Kernels& kernels_;
  SecretInput input_;
  bool is_reused_ = false;
  std::optional<Passphrase> kept_;
};

}  // namespace mdpc::internal
