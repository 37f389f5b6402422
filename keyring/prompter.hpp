// How the keyring reaches a person. Each program brings its own way.
#pragma once

#include "host/error.hpp"
#include "host/memory.hpp"

namespace mdpc::internal {

/// All text that it is given is already printable, and no string holds a secret.
class Prompter {
 public:
  Prompter() = default;
  Prompter(const Prompter&) = delete;
  Prompter& operator=(const Prompter&) = delete;
  virtual ~Prompter() = default;

  /// Whether anyone is there to answer. If not, the next is never called.
  virtual bool can_ask() = 0;

  /// One line, which is not shown. `prompt` is like "Passphrase for KEY".
  virtual SecretBytes ask_secret(const std::string& prompt) = 0;

  /// The name of the program that this answer would come from, if any. That may give the same one to every question,
  /// and may show a person nothing but the prompt.
  virtual std::optional<std::string> answering_program() { return std::nullopt; }

  /// Whether a person is reading along right now. If not, the next two are never called.
  virtual bool has_person() = 0;

  /// True only for a clear yes.
  virtual bool confirm(const std::string& question) = 0;

  /// Shows a secret to that person alone. It throws if it cannot.
  virtual void reveal(const std::string& label, ByteView secret) = 0;

  /// Tells of a problem that does not stop the work.
  virtual void warn(const Error& problem) = 0;

  /// Tells what is being done, for those who want to know.
  virtual void inform(const std::string& detail) = 0;
};

/// Tells of what the reader of a file has passed over, although it looks like a key or a ciphertext.
inline void warn_of_skipped(Prompter& prompter, const std::string& file_name, std::span<const Error> skipped) {
  for (const Error& cause : skipped) { prompter.warn(cause.about(file_name).with_remark("It was skipped")); }
}

/// For a program that has no person to ask. It keeps the warnings.
class UnattendedPrompter : public Prompter {
 public:
  bool can_ask() override { return false; }
  SecretBytes ask_secret(const std::string& /*prompt*/) override { return {}; }
  bool has_person() override { return false; }
  bool confirm(const std::string& /*question*/) override { return false; }
  void reveal(const std::string& /*label*/, ByteView /*secret*/) override { throw std::logic_error{"nobody is there"}; }
  void warn(const Error& problem) override { warnings_.push_back(problem); }
  void inform(const std::string& /*detail*/) override {}

  const std::vector<Error>& warnings() const { return warnings_; }

 private:
  std::vector<Error> warnings_;
};

}  // namespace mdpc::internal
