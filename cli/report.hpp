// All that mdpc says, on standard error.
#pragma once

#include <exception>
#include <functional>
#include <vector>

#include "keyring/terminal_prompter.hpp"

namespace mdpc::internal::cli {

/// Every message starts with it. It is "mdpc" unless this is called.
void set_program_name(const char* name);

enum class Talk : unsigned char { quiet, normal, verbose };
void set_talk(Talk talk);
bool is_quiet();

void report_error(const std::string& message);
void report_warning(const std::string& message);
void report_result(const std::string& message);  ///< Without a prefix.
void report_detail(const std::string& message);  ///< Only under -v.

/// A problem from the layers below as a warning, with its advice.
void report_problem(const Error& problem);

/// What a thread has to say about its file, kept until it is that file's turn.
class HeldMessages {
 public:
  /// All that this thread reports during `work` is held. Returns what that throws.
  std::exception_ptr hold_during(const std::function<void()>& work);
  void report() const;

 private:
  std::vector<std::function<void()>> sayings_;
};

class CommandPrompter final : public TerminalPrompter {
 public:
  void warn(const Error& problem) override { report_problem(problem); }
  void inform(const std::string& detail) override { report_detail(detail); }
};

}  // namespace mdpc::internal::cli
