// Questions to the user. They go through the controlling terminal, so standard input and output stay free for data.
#pragma once

#include <string>

#include "host/memory.hpp"

namespace mdpc::internal {

bool has_terminal();
/// Whether there is one, and a question would not stop the process until someone brings it to the foreground.
bool is_in_foreground();

/// One line, typed without echo. The echo comes back however the process ends or is suspended.
SecretBytes ask_terminal_for_secret(const std::string& prompt);

/// Writes one line there, and nowhere else, so that no log gets it.
void show_on_terminal(const std::string& label, ByteView secret);

/// True only for a clear yes.
bool confirm_on_terminal(const std::string& question);

}  // namespace mdpc::internal
