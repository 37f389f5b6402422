// Actions that are destructive, but that someone may well mean.
#pragma once

#include "cli/report.hpp"

namespace mdpc::internal::cli {

/// Tells of a loss that is about to happen. On a terminal it then asks the question, and otherwise it agrees.
inline bool consents_to(const std::string& loss, const std::string& question) {
  if (is_in_foreground()) { return confirm_on_terminal(loss + ".\n" + question); }
  report_warning(loss);
  return true;
}

}  // namespace mdpc::internal::cli
