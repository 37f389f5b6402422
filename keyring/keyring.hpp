// All that a program may open ciphertexts with. tests/keyring/open_file.cpp is a whole program that uses it.
#pragma once

#include "keyring/board/connection.hpp"
#include "keyring/key_source.hpp"
#include "keyring/passphrases.hpp"

namespace mdpc::internal {

/// Where a user has said that the keys are. Without a file, $MDPC_SECRET_KEY is tried. With no board's port either, so
/// are the default key, all that the agent holds, and the board of $MDPC_DEVICE.
struct KeyChoice {
  std::vector<std::string> key_files;
  std::optional<std::string> passphrase_file;  ///< For locked keys and for files alike.
  BoardChoice board;                           ///< Its port may be "auto".
};

/// See Keyring::finder_for_thread.
struct NeedsWholeKeyring : std::exception {};

class Keyring {
 public:
  Keyring() = default;

  /// The usual sources, in an order that asks a person as late as it can: keys that are not locked, the agent, locked
  /// keys and a board. A passphrase serves the files that have one. A run that has another use for the choice's
  /// passphrase file brings its own `passphrases`.
  Keyring(KeyContext context, const KeyChoice& choice, BoardUse use, std::shared_ptr<Passphrases> passphrases = {});

  void add(std::unique_ptr<KeySource> source) { sources_.push_back(std::move(source)); }

  /// Offers the identities of one source after another, and asks a source only if it could fit the file and no earlier
  /// one has. If none has anything to offer, it throws the first one's reason. The keyring must outlive the result, and
  /// stay where it is.
  FindIdentities finder();

  /// Another thread may use the result while this one goes on. It offers only keys that are in memory and unlocked by
  /// now, and throws NeedsWholeKeyring if none fits. It is empty if there are no such keys.
  FindIdentities finder_for_thread();

 private:
  void offer(std::span<const std::uint16_t> suite_ids, const TryIdentity& fits);

  std::shared_ptr<Passphrases> passphrases_;
  std::vector<std::unique_ptr<KeySource>> sources_;
};

}  // namespace mdpc::internal
