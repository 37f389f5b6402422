// The keys that a client's identities stand for: those that they hold, and those of the keyring that they point to.
#pragma once

#include "formats/age/keys.hpp"
#include "formats/keys/key_identity.hpp"
#include "keyring/age/absolute_places.hpp"
#include "keyring/age/client.hpp"
#include "keyring/agent/agent_keys.hpp"
#include "keyring/keyring.hpp"
#include "keyring/recipients.hpp"

namespace mdpc::internal::age {

/// A passphrase or a PIN is asked for when its key is first needed. A board's session lasts as long as this object,
/// unless the agent needs that board.
class Identities {
 public:
  Identities(const Kernels& kernels, Client& client);

  /// Takes an `add-identity`, and throws if it is invalid. It looks for no key yet.
  void add(const Command& command);
  std::size_t size() const { return identities_.size(); }

  /// Has `fits` try the keys of all identities, each once, until one fits. The order asks a person as late as it can.
  /// The client hears of each key that cannot be found or used, and the search goes on.
  void try_each(const std::function<bool(Identity&)>& fits);

  /// Adds what a file for one of the identities is encrypted to. It throws if that key is out of reach.
  void add_recipients_for(std::size_t index, Recipients& recipients);

 private:
  /// Both members are empty for the empty identity, and the second is if it only points to its key.
  struct Entry {
    std::optional<Fingerprint> fingerprint;
    std::unique_ptr<KeyIdentity> held;
  };
  class Search;

  Keyring& keyring();
  std::unique_ptr<Recipient> recipient_from_keyring(const Fingerprint& fingerprint);
  PublicKey public_half(KeyIdentity& held);

  Client& client_;
  AbsolutePlaces places_;  ///< It comes before all that reads the environment.
  FilesInUse files_;
  KeyContext context_;
  Passphrases passphrases_{context_, std::nullopt};
  std::vector<Entry> identities_;
  std::optional<Keyring> keyring_;
  AgentKeys agent_{context_};
  std::set<const Identity*> failed_;
};

}  // namespace mdpc::internal::age
