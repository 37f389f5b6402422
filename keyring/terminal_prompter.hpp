// Questions on the controlling terminal. Without one, the program that $MDPC_ASKPASS names is asked for secrets.
#pragma once

#include "host/terminal.hpp"
#include "keyring/prompter.hpp"

namespace mdpc::internal {

/// A program adds how it words and shows what it is told.
class TerminalPrompter : public Prompter {
 public:
  bool can_ask() override;
  SecretBytes ask_secret(const std::string& prompt) override;
  std::optional<std::string> answering_program() override;

  bool has_person() override { return is_in_foreground(); }
  bool confirm(const std::string& question) override { return confirm_on_terminal(question); }
  void reveal(const std::string& label, ByteView secret) override { show_on_terminal(label, secret); }
};

}  // namespace mdpc::internal
