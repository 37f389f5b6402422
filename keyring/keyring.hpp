// All that a program may open ciphertexts with. tests/keyring/open_file.cpp is a whole program that uses it.
#pragma once

#include "keyring/board/connection.hpp"
#include "keyring/key_source.hpp"

namespace mdpc::internal {

/// Where a user has said that the keys are. With neither a file nor a board's port, that is the default key.
struct KeyChoice {
  std::vector<std::string> key_files;
  std::optional<std::string> passphrase_file;  ///< For locked keys and for files alike.
  BoardChoice board;                           ///< No board is used unless it has a port, which may be "auto".
};

class Keyring {
 public:
  Keyring() = default;

  /// The usual sources: key files, then a board, and a passphrase for the files that have one.
  Keyring(KeyContext context, const KeyChoice& choice, BoardUse use);

  void add(std::unique_ptr<KeySource> source) { sources_.push_back(std::move(source)); }

  /// Offers the identities of one source after another, and asks a source only if it could fit the file and no earlier
  /// one has. If none has anything to offer, it throws the first one's reason. The keyring must outlive the result, and
  /// stay where it is.
  FindIdentities finder();

 private:
  void offer(std::span<const std::uint16_t> suite_ids, const TryIdentity& fits);

  std::vector<std::unique_ptr<KeySource>> sources_;
};

}  // namespace mdpc::internal
