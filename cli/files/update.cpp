#include "cli/files/update.hpp"

namespace mdpc::internal::cli {
namespace {

/// Whether one time is another as some file system would store it: NTFS keeps 100 ns, exFAT 10 ms, and FAT 2 s.
bool is_rounded_from(const FileStatus& copy, const FileStatus& original) {
  constexpr std::int64_t second = 1'000'000'000;
  const auto [seconds, nanoseconds] = copy.modified();
  if (std::abs(std::difftime(seconds, original.modified().first)) > 2) { return false; }
  const std::int64_t apart =
      std::abs((seconds - original.modified().first) * second + nanoseconds - original.modified().second);
  constexpr std::array<std::int64_t, 6> steps{100, 1'000, 1'000'000, 10'000'000, second, 2 * second};
  return std::ranges::any_of(
      steps, [&](std::int64_t step) { return (seconds % 2 * second + nanoseconds) % step == 0 && apart < step; });
}

/// Where times are kept exactly, a round one proves nothing, unless the input has not been touched since.
bool has_time_of(const Destination& to, const FileStatus& output, const FileStatus& input) {
  return output.modified() == input.modified() ||
         (is_rounded_from(output, input) && (input.changed() < output.changed() || may_round_times(to.path)));
}

}  // namespace

Freshness freshness_of(const Destination& to, const FileStatus& input, const FileOptions& options,
                       const std::function<bool()>& has_right_size) {
  using enum Freshness;
  const FileStatus output = to.existing.value_or(FileStatus{});
  if (has_time_of(to, output, input) && has_right_size()) { return current; }
  // A mirror follows its tree, also back in time.
  const bool is_mirror = options.output_dir && !options.decrypts();
  if (output.modified() <= input.modified() || options.force || is_mirror) { return stale; }

  // A ciphertext that was written since its plaintext was last touched may come from a run that copied no time.
  return !options.decrypts() && output.modified() > input.changed() && has_right_size() ? current : newer;
}

mode_t stamped_mode(const FileOptions& options, const FileStatus& input) {
  return options.decrypts() ? (input.permissions() & 0700) | 0400 : (input.permissions() & 0777) | 0400;
}

}  // namespace mdpc::internal::cli
