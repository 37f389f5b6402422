// The agent itself: what it holds, and its answer to each request. It knows no socket. Any thread may call it.
#pragma once

#include <map>
#include <mutex>

#include "keyring/agent/held_board.hpp"

namespace mdpc::internal::agent {

/// Throws for a suite whose key can be recovered by whoever may ask which messages it opens.
void require_fit_to_hold(std::uint16_t suite_id);

class Service {
 public:
  using Time = std::chrono::milliseconds;

  Service(const Kernels& kernels, std::function<Time()> clock, OpenLine open_line);

  /// `is_near` says that the client has shown itself to be on this machine.
  Message answer(Message request, bool is_near);

  /// Forgets the keys whose time is up, and says whether the agent should exit. After a yes it takes no more keys.
  bool has_ended();

 private:
  struct Entry {
    std::shared_ptr<const Holding> holding;
    Time end;
  };

  SecretBytes list();
  bool hold(Holding holding, bool is_near);
  void forget();
  SecretBytes public_key(const KeyId& id);
  SecretBytes open(const OpenRequest& request);
  SecretBytes sign(const SignRequest& request);

  template <typename Work>
  auto with_seed(const KeyId& id, Work work);
  template <typename Work>
  auto with_board(const KeyId& id, Work work);

  /// Locks the entries, and drops those whose time is up.
  std::unique_lock<std::mutex> lock_entries();
  std::shared_ptr<const Holding> find(const KeyId& id);

  const Kernels& kernels_;
  std::function<Time()> clock_;
  OpenLine open_line_;

  // Work on seeds takes turns, so that one scratch is all that must stay out of swap. A board takes seconds, and so has
  // turns of its own. Either is locked before the entries.
  std::mutex seed_turn_;
  std::mutex board_turn_;
  SecretBytes scratch_;  ///< Locked before any client can use up the limit. It is wiped after each use.

  std::mutex entries_mutex_;
  std::map<KeyId, Entry> entries_;
  Time waits_for_first_key_until_;
  bool has_ended_ = false;
};

}  // namespace mdpc::internal::agent
