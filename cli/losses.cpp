#include "cli/losses.hpp"

#include "cli/report.hpp"

namespace mdpc::internal::cli {
namespace {

/// How the line about a lost range ends: for one within the data, and for one that runs to its end.
struct LossEndings {
  std::string_view within;
  std::string_view at_end;
};

/// Writes a line for each damage as soon as `read` meets it. Returns the exit status.
int report_damage(const std::string& name, LossEndings endings,
                  const std::function<std::vector<Error>(const DamageReport&)>& read) {
  bool is_damaged = false;
  const auto tell = [&](const std::string& line) {
    is_damaged = true;
    report_error(name + ": " + line);
  };
  const auto tell_of_loss = [&](Range lost) {
    tell(lost.end == Range::to_the_end
             ? fmt::format("bytes {} to the end of the data are damaged or cut off{}", lost.begin, endings.at_end)
             : fmt::format("bytes {} to {} of the data are damaged{}", lost.begin, lost.end - 1, endings.within));
  };
  CommandPrompter prompter;
  warn_of_skipped(prompter, name, read({tell_of_loss, [&](const Error& flaw) { tell(flaw.what()); }}));
  return is_damaged ? static_cast<int>(Failure::damaged) : 0;
}

}  // namespace

int salvage_and_report(const Suspect& file, Sink& data) {
  constexpr std::string_view zeros = "; the output has only zeros there";
  return report_damage(file.name, {zeros, zeros}, [&](const DamageReport& report) {
    return salvage(file.engine, data, file.input, file.find_identities, file.said_raw, report, file.signers);
  });
}

int verify_and_report(const Suspect& file) {
  constexpr std::string_view hint = "; if bytes were lost or inserted, decrypt --salvage finds what follows them";
  const int status = report_damage(file.name, {"", hint}, [&](const DamageReport& report) {
    return verify(file.engine, file.input, file.find_identities, file.said_raw, report, file.signers);
  });
  if (status == 0) { report_detail(file.name + " is intact"); }
  return status;
}

}  // namespace mdpc::internal::cli
