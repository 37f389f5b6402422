// The agent's keys, as one run of a program sees them. The agent only ever spares a question: if it fails, that is a
// warning, and the key's own file or board is used.
#pragma once

#include <set>

#include "keyring/agent/client.hpp"
#include "keyring/key_context.hpp"

namespace mdpc::internal {

class AgentKeys {
 public:
  using Wanted = std::function<bool(const agent::HeldKey&)>;

  explicit AgentKeys(KeyContext context, agent::Client client = {});
  AgentKeys(const AgentKeys&) = delete;
  AgentKeys& operator=(const AgentKeys&) = delete;
  ~AgentKeys();

  /// The agent is asked for its keys once, when they are first needed. A signing key is never offered.
  std::vector<OfferedIdentity> offer(const Wanted& wanted);

  /// Whether that key has been offered, and has not failed. Nobody then needs to be asked for its passphrase or PIN.
  bool stands_for(const Fingerprint& fingerprint) const;

  /// `release` is called before the agent is asked to use a board, whose port this run may have open itself.
  void before_using_board(std::function<void()> release) { release_port_ = std::move(release); }

  /// That of the first key that is wanted, if there is any and the agent gives it.
  std::optional<PublicKey> public_key(const Wanted& wanted);

 private:
  class Key;

  const std::vector<std::unique_ptr<Key>>& keys();
  const agent::Client& client_for(const agent::HeldKey& key) const;
  void give_up_on(const Key& failed, const Error& cause);

  KeyContext context_;
  agent::Client client_;
  std::optional<std::vector<std::unique_ptr<Key>>> keys_;
  std::function<void()> release_port_;
  std::set<agent::KeyId> offered_;
  std::set<agent::KeyId> failed_;
};

}  // namespace mdpc::internal
