// Where a passphrase or a PIN comes from: the first line of a file, or else a person.
#pragma once

#include "keyring/key_context.hpp"
#include "keyring/secret_file.hpp"

namespace mdpc::internal {

class SecretInput {
 public:
  /// `noun` is "passphrase" or "PIN". The file is read when it is first needed, and its line is kept. `role` is as for
  /// FilesInUse.
  SecretInput(KeyContext context, std::string noun, std::optional<std::string> path, const char* role);

  /// A secret that is in use already, whatever it is. Both throw `unattended` if there is no file, and nobody to ask.
  RecalledSecret recall(const std::string& prompt, const Error& unattended);

  /// A new secret, which a person types twice. It refuses an empty or unfit one, and warns of an odd one.
  SecretBytes choose(const Error& unattended);

  /// The same, but a person who enters nothing is shown one that has been made up.
  SecretBytes choose_or_make_up(const Error& unattended);

  /// Whether a person types it, and which program answers for them. Neither is so if it has a file.
  bool is_typed() const { return !path_ && prompter_.has_person(); }
  std::optional<std::string> answering_program() const { return path_ ? std::nullopt : prompter_.answering_program(); }

  /// Wipes what was read from the file. If it is needed again, so is the file.
  void forget() { first_line_.reset(); }

  bool has_file() const { return path_.has_value(); }

 private:
  SecretLine read(const std::string& prompt, const Error& unattended);
  SecretBytes accept_new(SecretLine line, const Error& unattended);

  Prompter& prompter_;
  std::string noun_;
  std::optional<std::string> path_;
  std::optional<SecretLine> first_line_;
};

}  // namespace mdpc::internal
