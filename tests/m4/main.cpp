// Measures and checks the Cortex-M4's cryptography in an emulator. docs/board-speed.md explains the figures.
#include <algorithm>
#include <atomic>
#include <future>
#include <iostream>
#include <thread>

#include "core/kem/catalogue.hpp"
#include "tests/m4/checks.hpp"

namespace mdpc::internal::m4 {
namespace {

constexpr std::string_view usage = R"(Usage: m4_estimate IMAGE [--quick] [--profile] [SUITE...]
  IMAGE      mdpc-estimate.elf, from the firmware's build
  --quick    compare traces only for the suites with keys below 2 KiB; all are still measured
  --profile  list the functions that take the most cycles
  SUITE      run only these suites
The exit status is 1 if a check fails or a target is missed, and 2 if nothing could be checked.
)";

using Task = std::packaged_task<Findings()>;

std::vector<Task> plan(const Image& image, std::span<const std::string_view> arguments) {
  bool quick = false;
  bool profile = false;
  std::vector<const Suite*> suites;
  for (const std::string_view argument : arguments) {
    if (argument == "--quick") {
      quick = true;
    } else if (argument == "--profile") {
      profile = true;
    } else if (const Suite* suite = find_suite(argument)) {
      suites.push_back(suite);
    } else {
      throw std::runtime_error{"no option or suite is called " + std::string{argument}};
    }
  }
  if (suites.empty()) {
    for (const Suite& suite : product_suites()) { suites.push_back(&suite); }
  }

  std::vector<Task> tasks;
  for (const Suite* suite : suites) {
    const Depth depth{!quick || suite->kem.sizes().public_key < 2048, profile};
    tasks.emplace_back([&image, suite, depth] { return check_suite(image, *suite, depth); });
  }
  for (const auto check :
       {check_aes, check_pin_hash, check_segments_and_frames, check_kernels, check_planted_leaks, check_flash}) {
    tasks.emplace_back([&image, check] { return check(image); });
  }
  tasks.emplace_back(check_pricing);
  return tasks;
}

/// Runs the tasks on every core, prints their findings in order, and returns whether all passed.
bool run_all(std::vector<Task> tasks) {
  std::vector<std::future<Findings>> results(tasks.size());
  std::ranges::transform(tasks, results.begin(), &Task::get_future);
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> workers(std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, tasks.size()));
  for (std::jthread& worker : workers) {
    worker = std::jthread{[&] {
      for (std::size_t i = next++; i < tasks.size(); i = next++) { tasks[i](); }
    }};
  }

  bool passed = true;
  std::cout << heading();
  for (std::future<Findings>& result : results) {
    Findings findings;
    try {
      findings = result.get();
    } catch (const std::runtime_error& error) { findings.failures.emplace_back(error.what()); }
    std::cout << findings.text << std::flush;
    for (const std::string& failure : findings.failures) { std::cerr << "FAILED: " << failure << '\n'; }
    passed = passed && findings.failures.empty();
  }
  if (passed) {
    std::cout << "All bytes equal the host's, all traces that were compared are equal, and all targets are met.\n";
  }
  return passed;
}

}  // namespace
}  // namespace mdpc::internal::m4

int main(int argc, char** argv) {
  using namespace mdpc::internal::m4;
  try {
    const std::vector<std::string_view> arguments(argv + 1, argv + argc);
    if (arguments.empty() || arguments.front().starts_with('-')) {
      std::cerr << usage;
      return 2;
    }
    const Image image{std::string{arguments.front()}};
    return run_all(plan(image, std::span{arguments}.subspan(1))) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "m4_estimate: " << error.what() << '\n';
    return 2;
  }
}
