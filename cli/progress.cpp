#include "cli/progress.hpp"

#include "cli/report.hpp"
#include "core/dem/segments.hpp"
#include "host/status_line.hpp"

namespace mdpc::internal::cli {
namespace {

/// However small it is, a file takes about as long as this many bytes of a large one.
constexpr double bytes_that_a_file_costs = 256 * 1024;

std::string amount(double bytes) {
  constexpr std::array units{" KiB", " MiB", " GiB", " TiB"};
  std::size_t unit = 0;
  for (bytes /= 1024; bytes >= 1000 && unit + 1 < units.size(); ++unit) { bytes /= 1024; }
  return fmt::format("{:.{}f}{}", bytes, bytes < 100 ? 1 : 0, units.at(unit));
}

std::string time_left(double seconds) {
  const auto whole = static_cast<unsigned>(std::min(seconds + 1, 99.0 * 3600));
  if (whole < 3600) { return fmt::format("{}:{:02} left", whole / 60, whole % 60); }
  return fmt::format("{}:{:02}:{:02} left", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

Progress::Progress(std::size_t files, std::optional<std::uint64_t> bytes)
    : is_wanted_{standard_error_is_terminal()},
      total_{files <= 1 && bytes == 0 ? std::nullopt : bytes},
      files_{files} {}

Progress::Progress(std::uint64_t trials)
    : is_wanted_{standard_error_is_terminal()}, counts_bytes_{false}, total_{trials} {}

Progress::~Progress() { clear_status(); }

void Progress::watch(InputFile& input) {
  if (is_wanted_ && !input.is_terminal()) {
    input.observe([this](std::uint64_t bytes) { advance(bytes); });
  }
}

void Progress::end_file(std::uint64_t size) {
  ++files_done_;
  advance(size - std::min(size, done_ - done_before_file_));
  done_before_file_ = done_;
}

void Progress::skip_file(std::uint64_t size) {
  if (total_) { *total_ -= std::min(size, *total_); }
  end_file(0);
}

void Progress::advance(std::uint64_t count) {
  if (!is_wanted_) { return; }
  const Clock::time_point now = Clock::now();
  // Prompts come before the first segment, and their time is not the work's.
  if (!has_begun_) {
    has_begun_ = files_done_ != 0 || done_ + count >= (counts_bytes_ ? full_segment_bytes : 1);
    start_ = now;
    next_drawing_ = now + std::chrono::seconds{1};
  }
  done_ += count;
  if (now < next_drawing_) { return; }
  next_drawing_ = now + std::chrono::milliseconds{100};

  if (is_quiet() || !can_show_status()) { return; }
  show_status(line(terminal_columns() - 1, std::chrono::duration<double>{now - start_}.count()));
}

/// The most useful parts that fit, and a bar in any room that is left.
std::string Progress::line(std::size_t columns, double seconds) const {
  const auto done = static_cast<double>(done_);
  const double rate = done / seconds;
  const double file_cost = files_ > 1 ? bytes_that_a_file_costs : 0;
  const double work_done = done + file_cost * static_cast<double>(files_done_);
  const double work = static_cast<double>(total_.value_or(0)) + file_cost * static_cast<double>(files_);
  const double share = work_done < work ? work_done / work : 1;
  std::vector<std::string> parts{amount(done), amount(rate) + "/s"};
  if (!counts_bytes_) { parts = {fmt::format("{} trials", done_), fmt::format("{:.0f}/s", rate)}; }
  if (total_) {
    parts = {fmt::format("{:.0f}%", std::min(100 * share, 99.0)), time_left(seconds * (1 - share) / share), parts[1],
             parts[0]};
  }
  std::size_t longest_text = 46;
  if (files_ > 1) {  // This takes the place of the amount.
    std::erase(parts, amount(done));
    parts.insert(parts.end() - 1, fmt::format("{}/{} files", files_done_, files_));
    longest_text += 2 * fmt::formatted_size("{}", files_) - 2;
  }
  std::string text;
  for (const std::string& part : parts) {
    if (text.size() + 2 + part.size() <= columns) { text += "  " + part; }
  }
  if (!total_ || columns < longest_text + 12) { return text.empty() ? text : text.substr(2); }

  const std::size_t cells = std::min<std::size_t>(columns - longest_text - 2, 50);
  const auto filled = static_cast<std::size_t>(share * static_cast<double>(cells));
  const std::string bar(filled, '#');
  return "[" + (can_use_colour() ? "\x1b[36m" + bar + "\x1b[0m" : bar) + std::string(cells - filled, '.') + "]" + text;
}

}  // namespace mdpc::internal::cli
