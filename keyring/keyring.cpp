#include "keyring/keyring.hpp"

#include "formats/message/identity_search.hpp"
#include "keyring/board/board_keys.hpp"
#include "keyring/passphrase_source.hpp"
#include "keyring/secret_key_files.hpp"

namespace mdpc::internal {

Keyring::Keyring(KeyContext context, const KeyChoice& choice, BoardUse use) {
  const auto passphrases = std::make_shared<Passphrases>(context, choice.passphrase_file);
  auto board = choice.board.port ? std::make_unique<BoardKeys>(context, choice.board, use) : nullptr;
  if (!choice.key_files.empty() || !board) {
    add(std::make_unique<SecretKeyFiles>(context, choice.key_files, passphrases));
  }
  if (board) { add(std::move(board)); }
  add(std::make_unique<PassphraseSource>(context.kernels, passphrases));
}

void Keyring::offer(std::span<const std::uint16_t> suite_ids, const TryIdentity& fits) {
  const bool is_file_symmetric = std::ranges::any_of(suite_ids, is_symmetric);
  UnusableIdentities unusable;
  bool has_offered = false;
  for (const auto& source : sources_) {
    if (source->offers_symmetric() != is_file_symmetric) { continue; }
    const std::vector<OfferedIdentity> offered = unusable.skip_in([&] { return source->offer(); });
    if (std::ranges::any_of(offered, fits)) { return; }
    has_offered = has_offered || !offered.empty();
  }
  if (!has_offered) { throw unusable.first_or({Reason::no_match, "there is no key to try"}); }
}

FindIdentities Keyring::finder() {
  return [this](std::span<const std::uint16_t> suite_ids, const TryIdentity& fits) { offer(suite_ids, fits); };
}

}  // namespace mdpc::internal
