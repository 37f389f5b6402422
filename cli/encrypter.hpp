// Whom `encrypt` encrypts each output to, and the encrypting itself.
#pragma once

#include "cli/files/inputs_to_outputs.hpp"
#include "cli/folder_lists.hpp"
#include "cli/replaced_ciphertext.hpp"
#include "cli/signing_options.hpp"
#include "keyring/passphrases.hpp"
#include "keyring/recipients.hpp"

namespace mdpc::internal::cli {

struct RecipientChoice {
  std::vector<std::string> keys;  ///< Of -r.
  bool allow_insecure = false;
  bool passphrase = false;
  std::optional<std::string> passphrase_file;
  BoardChoice board;

  bool wants_passphrase() const { return passphrase || passphrase_file; }
  bool names_any() const { return !keys.empty() || wants_passphrase() || board.slot; }
};

class Encrypter final : public Converter {
 public:
  Encrypter(Session& session, const RecipientChoice& choice, Passphrases& passphrases, SigningOption& signing,
            Form form, const FileOptions& options);

  /// Settles all recipients and the signer, so that nothing is written before that. Only the passphrases for a single
  /// file wait until the input and the output are known to be good.
  void settle(InputsToOutputs& files);

  Content content() const override { return form_.armored ? Content::armored_ciphertext : Content::binary_ciphertext; }
  Convert prepare(const Destination& to) override;
  Convert prepare_for_thread(const Destination& to) override { return choice_.board.port ? Convert{} : prepare(to); }
  void rehearse(const Destination& to) override;
  bool has_right_size(const Destination& to, const ListedFile& file, const FileStatus& status) override;

 private:
  using List = const KeyFile<PublicKey>*;

  void settle_recipients(InputsToOutputs& files);
  List list_for(const Destination& to) { return choice_.names_any() ? nullptr : lists_.for_file(to); }
  std::span<Recipient* const> audience_of(List list);
  /// Empty unless the outputs under this list go to the default key for want of any other.
  std::span<Recipient* const> default_recipients_for(List list);
  /// Without -f, a forgotten option must not cost a file its recipients or its signature.
  void refuse_silent_change(const ReplacedCiphertext& old, const Destination& to,
                            std::span<Recipient* const> default_recipients) const;
  Recipients key_recipients(List list);
  void use_passphrase(std::unique_ptr<Passphrase> passphrase);
  bool take_passphrase_of(const Destination& earlier);

  Session& session_;
  const RecipientChoice& choice_;
  SigningOption& signing_;
  Form form_;
  const FileOptions& options_;
  Passphrases& passphrases_;
  BoardConnection connection_;
  FolderLists lists_;
  std::map<List, Recipients> audiences_;  ///< Of the outputs under each list, and under null of all others.
  Passphrase* passphrase_ = nullptr;      ///< One of those.
  bool shares_passphrase_ = false;
};

}  // namespace mdpc::internal::cli
