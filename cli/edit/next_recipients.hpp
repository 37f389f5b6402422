// Whom a file is for once it has been edited.
#pragma once

#include "cli/edit/edited_file.hpp"
#include "cli/session.hpp"
#include "cli/signing_options.hpp"
#include "formats/keys/key_file.hpp"
#include "keyring/keyring.hpp"
#include "keyring/recipients.hpp"

namespace mdpc::internal::cli {

struct EditOptions {
  KeyChoice keys;
  std::vector<std::string> recipients;
  bool allow_insecure = false;
  bool passphrase = false;
  std::optional<std::string> signing_key;
  std::vector<std::string> signers;
  bool force = false;
};

class NextRecipients {
 public:
  /// Reads the keys of -r or of the folder's list. It refuses a file whose recipients cannot be known.
  NextRecipients(Session& session, const EditOptions& options, const EditedFile& file,
                 std::shared_ptr<Passphrases> passphrases);

  DataFor data_for() const;

  /// Without named keys, a new file is for whatever the same options would open it with.
  Recipients of_new_file() const;

  /// For a file that has been opened, while its keyring lives. It tells of any who are left out. The result does not
  /// need the keyring.
  Recipients of_old_file() const;

  /// For when the editor has finished: those of the folder's list, if that was used and has other keys by now.
  std::optional<Recipients> of_changed_list() const;

 private:
  std::optional<KeyFile<PublicKey>> read_list() const;
  std::vector<PublicKey> own_keys() const;

  Session& session_;
  const EditOptions& options_;
  const EditedFile& file_;
  std::shared_ptr<Passphrases> passphrases_;
  std::optional<KeyFile<PublicKey>> named_;
};

}  // namespace mdpc::internal::cli
