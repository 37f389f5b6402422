// This is the only file that sees spdlog, which is slow to compile.
#include "cli/report.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "cli/advice.hpp"
#include "host/status_line.hpp"

namespace mdpc::internal::cli {
namespace {

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made{"mdpc", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
    made.set_pattern("%v");
    return made;
  }();
  return instance;
}

const char* program_name = "mdpc";

thread_local std::vector<std::function<void()>>* held_sayings = nullptr;

/// A message that there is no memory for is lost, but does not undo the work that it tells of.
void say(spdlog::level::level_enum level, const std::string& line) {
  try {
    if (!logger().should_log(level)) { return; }
    if (held_sayings != nullptr) {
      held_sayings->emplace_back([=] { say(level, line); });
      return;
    }
    clear_status();
    logger().log(level, spdlog::string_view_t{line});
  } catch (const std::bad_alloc&) { return; }
}

}  // namespace

void set_program_name(const char* name) { program_name = name; }

void set_talk(Talk talk) {
  using spdlog::level::level_enum;
  const level_enum talkative = talk == Talk::verbose ? level_enum::debug : level_enum::info;
  logger().set_level(talk == Talk::quiet ? level_enum::err : talkative);
}

bool is_quiet() { return !logger().should_log(spdlog::level::info); }

void report_error(const std::string& message) { say(spdlog::level::err, fmt::format("{}: {}", program_name, message)); }
void report_warning(const std::string& message) {
  say(spdlog::level::warn, fmt::format("{}: warning: {}", program_name, message));
}
void report_result(const std::string& message) { say(spdlog::level::info, message); }
void report_detail(const std::string& message) {
  say(spdlog::level::debug, fmt::format("{}: {}", program_name, message));
}

void report_problem(const Error& problem) { report_warning(with_advice(problem).what()); }

std::exception_ptr HeldMessages::hold_during(const std::function<void()>& work) {
  std::exception_ptr failure;
  held_sayings = &sayings_;
  try {
    work();
  } catch (...) { failure = std::current_exception(); }
  held_sayings = nullptr;
  return failure;
}

void HeldMessages::report() const {
  for (const auto& saying : sayings_) { saying(); }
}

}  // namespace mdpc::internal::cli
