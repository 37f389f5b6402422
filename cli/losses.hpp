// Tells users what a damaged file has lost.
#pragma once

#include "cli/report.hpp"
#include "formats/message/salvage.hpp"

namespace mdpc::internal::cli {

/// A line for each range, which ends with its `fate`. Returns the exit status.
inline int report_losses(const std::string& name, const Losses& losses, std::string_view fate) {
  CommandPrompter prompter;
  warn_of_skipped(prompter, name, losses.skipped);
  for (const auto& [begin, end] : losses.ranges) {
    report_error(end == Range::to_the_end
                     ? fmt::format("{}: bytes {} to the end of the data are damaged or cut off{}", name, begin, fate)
                     : fmt::format("{}: bytes {} to {} of the data are damaged{}", name, begin, end - 1, fate));
  }
  if (!losses.remark.empty()) { report_error(name + ": " + losses.remark); }
  return losses.any() ? static_cast<int>(Failure::damaged) : 0;
}

}  // namespace mdpc::internal::cli
