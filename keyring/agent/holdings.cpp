#include "keyring/agent/holdings.hpp"

#include "host/files/status.hpp"
#include "keyring/agent/service.hpp"

namespace mdpc::internal::agent {
namespace {

/// `describe` gives a key's suite and its place.
template <typename Key, typename Describe>
std::vector<const Key*> fit_to_hold(Prompter& prompter, const std::vector<Key>& keys, Describe describe) {
  std::vector<const Key*> fit;
  std::vector<Error> refusals;
  for (const Key& key : keys) {
    const auto [suite_id, place] = describe(key);
    try {
      require_fit_to_hold(suite_id);
      fit.push_back(&key);
    } catch (const Error& error) { refusals.push_back(error.about(place)); }
  }
  if (fit.empty()) { throw Error{refusals.at(0)}; }
  if (fit.size() > max_held_keys) { throw Error{Reason::past_limit, "past the limit of 256 keys for the agent"}; }
  warn_of_skipped(prompter, "", refusals);
  return fit;
}

}  // namespace

std::vector<Holding> holdings_of(Prompter& prompter, SecretKeyFiles& files, std::uint32_t seconds) {
  const auto describe = [](const SecretKeyFiles::Key& key) {
    return std::pair{key.identity->suite_id(), key.file_name};
  };
  std::vector<Holding> holdings;
  for (const SecretKeyFiles::Key* key : fit_to_hold(prompter, files.keys(), describe)) {
    const SecretKey& secret = key->identity->secret_key();
    files.public_half(*key);  // A malformed key is refused here, in its file's name.
    holdings.push_back(Holding::of_seed(secret, seconds));
  }
  return holdings;
}

std::vector<Holding> holdings_of(KeyContext context, const BoardChoice& choice, std::uint32_t seconds) {
  BoardConnection connection{context, choice};
  Board& board = connection.board();
  const std::vector<SlotInfo> keys = board.keys_in(choice.slot);
  const auto describe = [&](const SlotInfo& key) { return std::pair{key.suite_id, board.slot_name(key.slot)}; };
  const std::vector<const SlotInfo*> fit = fit_to_hold(context.prompter, keys, describe);
  const SecretBytes pin = board.unlock_and_keep_pin();
  const std::string port = absolute_path(board.port());

  std::vector<Holding> holdings;
  holdings.reserve(fit.size());
  for (const SlotInfo* key : fit) {
    const HeldKey held{
        {true, key->fingerprint}, key->suite_id, seconds, {}, port, static_cast<std::uint8_t>(key->slot)};
    holdings.push_back({held, board.info().serial_number, pin});
  }
  return holdings;
}

}  // namespace mdpc::internal::agent
