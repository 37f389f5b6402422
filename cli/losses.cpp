#include "cli/losses.hpp"

#include "cli/report.hpp"
#include "host/streams/memory_stream.hpp"

namespace mdpc::internal::cli {

namespace {

/// A line for each range, which ends with its `fate`. Returns the exit status.
int report_losses(const std::string& name, const Losses& losses, std::string_view fate) {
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

}  // namespace

int salvage_and_report(const Suspect& file, Sink& data) {
  return report_losses(file.name, salvage(file.engine, data, file.input, file.find_identities, file.said_raw),
                       "; the output has only zeros there");
}

int verify_and_report(const Suspect& file) {
  NullSink nowhere;
  const Losses losses = salvage(file.engine, nowhere, file.input, file.find_identities, file.said_raw);
  if (!losses.any()) { report_detail(file.name + " is intact"); }
  return report_losses(file.name, losses, "");
}

}  // namespace mdpc::internal::cli
