#include "keyring/keyring.hpp"

#include "formats/message/identity_search.hpp"
#include "keyring/board/board_keys.hpp"
#include "keyring/default_key.hpp"
#include "keyring/passphrase_source.hpp"
#include "keyring/secret_key_files.hpp"

namespace mdpc::internal {
namespace {

using SharedKeyFiles = std::shared_ptr<SecretKeyFiles>;

/// The keys of some files that are locked, or those that are not, but none that the agent stands for.
class KeyFileSource final : public KeySource {
 public:
  KeyFileSource(SharedKeyFiles files, bool locked, std::shared_ptr<AgentKeys> agent)
      : files_{std::move(files)}, locked_{locked}, agent_{std::move(agent)} {}

  std::vector<OfferedIdentity> offer() override {
    std::vector<OfferedIdentity> offered = files_->offer(locked_);
    std::erase_if(offered,
                  [&](const OfferedIdentity& key) { return locked_ && agent_->stands_for(key.fingerprint.value()); });
    return offered;
  }

  std::vector<OfferedIdentity> offer_to_threads() override {
    return !locked_ && files_->has_been_read() ? offer() : std::vector<OfferedIdentity>{};
  }

 private:
  SharedKeyFiles files_;
  bool locked_;
  std::shared_ptr<AgentKeys> agent_;
};

/// If keys or a board were named, only those of the agent's keys that are among them. Otherwise all, since a machine
/// that the agent is forwarded to has no key files.
class AgentSource final : public KeySource {
 public:
  AgentSource(std::shared_ptr<AgentKeys> agent, SharedKeyFiles files, KeyChoice choice)
      : agent_{std::move(agent)}, files_{std::move(files)}, choice_{std::move(choice)} {}

  std::vector<OfferedIdentity> offer() override {
    const BoardChoice& board = choice_.board;
    if (choice_.key_files.empty() && !board.port) {
      return agent_->offer([&](const agent::HeldKey& key) {
        return !key.id.is_on_board || (!board.pin_file && !board.slot) || is_chosen(board, key);
      });
    }
    const std::vector<OfferedIdentity> locked = files_ ? files_->offer(true) : std::vector<OfferedIdentity>{};
    if (locked.empty() && !board.port) { return {}; }
    return agent_->offer([&](const agent::HeldKey& key) {
      const bool is_in_files = std::ranges::count(locked, key.id.fingerprint, &OfferedIdentity::fingerprint) != 0;
      return is_in_files || (board.port && is_chosen(board, key));
    });
  }

 private:
  std::shared_ptr<AgentKeys> agent_;
  SharedKeyFiles files_;
  KeyChoice choice_;
};

}  // namespace

Keyring::Keyring(KeyContext context, const KeyChoice& choice, BoardUse use, std::shared_ptr<Passphrases> passphrases)
    : passphrases_{passphrases ? std::move(passphrases)
                               : std::make_shared<Passphrases>(context, choice.passphrase_file)} {
  const auto agent = std::make_shared<AgentKeys>(context);
  const bool names_files = !choice.key_files.empty();
  const bool has_board = choice.board.port || (!names_files && environment(device_variable));
  auto board = has_board ? std::make_unique<BoardKeys>(context, choice.board, use, agent) : nullptr;

  std::vector<SharedKeyFiles> files;
  const auto read = [&](SecretKeyFiles::Otherwise otherwise) {
    files.push_back(
        std::make_shared<SecretKeyFiles>(context, choice.key_files, passphrases_, Purpose::encryption, otherwise));
  };
  if (!names_files && has_key_in_environment()) { read(SecretKeyFiles::Otherwise::environment); }
  if (names_files || !choice.board.port) { read(SecretKeyFiles::Otherwise::default_key); }

  for (const SharedKeyFiles& some : files) { add(std::make_unique<KeyFileSource>(some, false, agent)); }
  add(std::make_unique<AgentSource>(agent, files.empty() ? nullptr : files.front(), choice));
  for (const SharedKeyFiles& some : files) { add(std::make_unique<KeyFileSource>(some, true, agent)); }
  if (board) { add(std::move(board)); }
  add(std::make_unique<PassphraseSource>(context.kernels, passphrases_));
}

void Keyring::offer(std::span<const std::uint16_t> suite_ids, const TryIdentity& fits) {
  const bool is_file_symmetric = std::ranges::any_of(suite_ids, is_symmetric);
  UnusableIdentities unusable{tells_of_no_default_key};
  bool has_offered = false;
  for (const auto& source : sources_) {
    if (source->offers_symmetric() != is_file_symmetric) { continue; }
    const std::vector<OfferedIdentity> offered = unusable.skip_in([&] { return source->offer(); });
    if (std::ranges::any_of(offered, fits)) { return; }
    has_offered = has_offered || !offered.empty();
  }
  if (!has_offered) { throw unusable.first_or({Reason::no_match, "there is no key to try"}); }
}

FindIdentities Keyring::finder_for_thread() {
  std::vector<OfferedIdentity> at_hand;
  for (const auto& source : sources_) { std::ranges::move(source->offer_to_threads(), std::back_inserter(at_hand)); }
  if (at_hand.empty()) { return {}; }
  return [at_hand = std::move(at_hand)](std::span<const std::uint16_t> /*suite_ids*/, const TryIdentity& fits) {
    if (std::ranges::none_of(at_hand, fits)) { throw NeedsWholeKeyring{}; }
  };
}

FindIdentities Keyring::finder() {
  return [this](std::span<const std::uint16_t> suite_ids, const TryIdentity& fits) { offer(suite_ids, fits); };
}

}  // namespace mdpc::internal
