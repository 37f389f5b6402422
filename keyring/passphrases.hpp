// Gets the passphrases of files and of locked keys.
#pragma once

#include "formats/keys/keys.hpp"
#include "keyring/secret_input.hpp"

namespace mdpc::internal {

class Passphrases {
 public:
  struct Recalled {
    std::unique_ptr<Passphrase> passphrase;
    RecalledSecret secret;
  };

  /// Without a file, the prompter is asked.
  Passphrases(KeyContext context, std::optional<std::string> file)
      : kernels_{context.kernels}, input_{context, "passphrase", std::move(file), "a passphrase file"} {}

  /// A passphrase to encrypt with. It is never empty.
  std::unique_ptr<Passphrase> choose();

  /// The passphrase of an encrypted file.
  Recalled recall() { return recall("Passphrase"); }

  /// Gets a key's passphrase, and uses it.
  SecretKey unlock(const LockedKey& key, const std::string& file_name);

 private:
  Recalled recall(const std::string& prompt);

  const Kernels& kernels_;
  SecretInput input_;
};

}  // namespace mdpc::internal
