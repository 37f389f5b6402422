#include "keyring/age/identities.hpp"

#include "formats/keys/key_recipient.hpp"
#include "host/files/input_file.hpp"
#include "keyring/default_key.hpp"
#include "keyring/public_key_files.hpp"

namespace mdpc::internal::age {
namespace {

Error key_not_found(const Fingerprint& fingerprint) {
  return {Reason::key_not_found, fmt::format("the key {} was not found", fingerprint_text(fingerprint))};
}

/// Asks the keyring, for which it is no failure here that there is no default key.
void offer_from(Keyring& keyring, const TryIdentity& fits) {
  try {
    keyring.finder()({}, fits);
  } catch (const Error& error) {
    if (!tells_of_no_default_key(error)) { throw; }
  }
}

/// From the default key's .pub, which takes no passphrase. The fingerprint shows that it is the right one.
std::optional<PublicKey> default_public_key(const Kernels& kernels, const Fingerprint& fingerprint) {
  try {
    const std::string path = default_key_path() + ".pub";
    if (!names_regular_file(path)) { return std::nullopt; }
    InputFile file{path};
    for (PublicKey& key : read_public_keys(kernels, file).keys) {
      if (key.fingerprint() == fingerprint) { return std::move(key); }
    }
  } catch (const Error&) { return std::nullopt; }  // The secret key serves as well.
  return std::nullopt;
}

/// A key on a board is left to the keyring, which may have that board's port open.
AgentKeys::Wanted agent_holds_one_of(std::set<Fingerprint> keys) {
  return [keys = std::move(keys)](const agent::HeldKey& key) {
    return !key.id.is_on_board && keys.contains(key.id.fingerprint);
  };
}

}  // namespace

Identities::Identities(const Kernels& kernels, Client& client) : client_{client}, context_{kernels, client, files_} {
  files_.will_read("-", "age's commands");  // $MDPC_KEY may be /dev/stdin.
}

void Identities::add(const Command& command) {
  Entry& entry = identities_.emplace_back();  // An invalid one has an index too.
  NamedKey key = decode_identity(key_in(command));
  if (const auto* fingerprint = std::get_if<Fingerprint>(&key)) { entry.fingerprint = *fingerprint; }
  if (auto* stored = std::get_if<StoredKey>(&key)) {
    entry.fingerprint = fingerprint_of(*stored);
    entry.held = std::make_unique<KeyIdentity>(context_.kernels, std::move(*stored), [this](const LockedKey& locked) {
      return passphrases_.unlock(locked, "the mdpc key " + fingerprint_text(locked.fingerprint));
    });
  }
}

Keyring& Identities::keyring() {
  for (const Error& cause : places_.dropped()) { client_.warn(cause.with_remark("It is ignored")); }
  return keyring_ ? *keyring_ : keyring_.emplace(context_, KeyChoice{}, BoardUse::whole_run);
}

/// One pass over the keys, for one file.
class Identities::Search {
 public:
  Search(Identities& owner, const std::function<bool(Identity&)>& fits) : owner_{owner}, fits_{fits} {}

  void run() {
    try_held(false);
    excusing([&] { try_agent(); });
    excusing([&] { try_keyring(); });
    try_held(true);
  }

 private:
  template <typename Step>
  void excusing(Step step) {
    try {
      step();
    } catch (const Error& error) { owner_.client_.excuse(error); }
  }

  bool is_left(const Fingerprint& fingerprint) const { return !has_fitted_ && !tried_.contains(fingerprint); }

  /// A key that has failed, such as a silent board, is not waited for again.
  void try_key(Identity& key, const Fingerprint& fingerprint) {
    if (!is_left(fingerprint) || owner_.failed_.contains(&key)) { return; }
    try {
      has_fitted_ = fits_(key);
      tried_.insert(fingerprint);
    } catch (const Error& error) {
      owner_.failed_.insert(&key);
      owner_.client_.excuse(error);
    }
  }

  void try_held(bool locked) {
    for (const Entry& entry : owner_.identities_) {
      if (entry.held && entry.held->is_locked() == locked) { try_key(*entry.held, entry.held->fingerprint()); }
    }
  }

  /// For the locked keys that identities hold.
  void try_agent() {
    std::set<Fingerprint> locked;
    for (const Entry& entry : owner_.identities_) {
      if (entry.held && is_left(entry.held->fingerprint())) { locked.insert(entry.held->fingerprint()); }
    }
    if (locked.empty()) { return; }
    for (const OfferedIdentity& key : owner_.agent_.offer(agent_holds_one_of(locked))) {
      try_key(*key.identity, key.fingerprint.value());
    }
  }

  void try_keyring() {
    bool wants_any = false;
    std::set<Fingerprint> wanted;
    for (const Entry& entry : owner_.identities_) {
      wants_any = wants_any || !entry.fingerprint;
      if (entry.fingerprint && !entry.held) { wanted.insert(*entry.fingerprint); }
    }
    const auto is_over = [&] {
      return has_fitted_ || (!wants_any && std::ranges::none_of(wanted, [&](const auto& key) { return is_left(key); }));
    };
    if (is_over()) { return; }

    std::set<Fingerprint> found;
    offer_from(owner_.keyring(), [&](const OfferedIdentity& key) {
      const Fingerprint& fingerprint = key.fingerprint.value();
      if (wanted.contains(fingerprint)) {
        excusing([&] { require_suite(key.identity->suite_id()); });
      }
      if (wants_any || wanted.contains(fingerprint)) { try_key(*key.identity, fingerprint); }
      found.insert(fingerprint);
      return is_over();  // Going on would open a board's port for nothing.
    });
    if (wants_any && found.empty()) { find_default_key(); }  // It throws the cause.
    for (const Fingerprint& key : wanted) {
      if (is_left(key) && !found.contains(key)) { owner_.client_.excuse(key_not_found(key)); }
    }
  }

  Identities& owner_;
  const std::function<bool(Identity&)>& fits_;
  std::set<Fingerprint> tried_;
  bool has_fitted_ = false;
};

void Identities::try_each(const std::function<bool(Identity&)>& fits) { Search{*this, fits}.run(); }

std::unique_ptr<Recipient> Identities::recipient_from_keyring(const Fingerprint& fingerprint) {
  std::unique_ptr<Recipient> recipient;
  offer_from(keyring(), [&](const OfferedIdentity& key) {
    if (key.fingerprint != fingerprint) { return false; }
    require_suite(key.identity->suite_id());
    recipient = key.recipient();
    return true;
  });
  if (!recipient) { throw key_not_found(fingerprint); }
  return recipient;
}

PublicKey Identities::public_half(KeyIdentity& held) {
  std::optional<PublicKey> key =
      held.is_locked() ? agent_.public_key(agent_holds_one_of({held.fingerprint()})) : std::nullopt;
  return key ? std::move(*key) : held.secret_key().public_key(context_.kernels);
}

void Identities::add_recipients_for(std::size_t index, Recipients& recipients) {
  const auto add_key = [&](PublicKey key) {
    require_suite(key.suite->id);
    recipients.add(std::make_unique<KeyRecipient>(context_.kernels, std::move(key)));
  };
  const auto& [fingerprint, held] = identities_[index];
  if (!fingerprint) {
    places_.require_default_key();
    std::ranges::for_each(read_default_recipient(context_), add_key);
    return;
  }
  const bool is_at_hand = held && !held->is_locked();
  if (std::optional<PublicKey> key = is_at_hand ? std::nullopt : default_public_key(context_.kernels, *fingerprint)) {
    add_key(std::move(*key));
  } else if (held) {
    add_key(public_half(*held));
  } else {
    recipients.add(recipient_from_keyring(*fingerprint));
  }
}

}  // namespace mdpc::internal::age
