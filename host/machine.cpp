#include "host/machine.hpp"

#include <fmt/ranges.h>

#include <fstream>

#include "host/error.hpp"
#include "host/process.hpp"
#include "host/text.hpp"

namespace mdpc::internal {

const Kernels& chosen_kernels() {
  const std::optional<std::string> wanted = environment("MDPC_KERNELS");
  if (!wanted) { return available_kernels().front(); }
  std::vector<std::string_view> names;
  for (const Kernels& kernels : available_kernels()) {
    if (kernels.name == *wanted) { return kernels; }
    names.push_back(kernels.name);
  }
  throw Error{Reason::usage,
              fmt::format("MDPC_KERNELS is {}, but this processor has {}", printable(*wanted), fmt::join(names, ", "))};
}

std::string processor_name() {
  std::ifstream info{"/proc/cpuinfo"};
  for (std::string line; std::getline(info, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) { return printable(line.substr(colon + 2)); }
  }
  return "an unnamed processor";
}

std::chrono::milliseconds time_since_boot() {
  timespec now{};
  if (clock_gettime(CLOCK_BOOTTIME, &now) != 0) {
    throw Error{Reason::io, "the system has no clock that counts sleep"};
  }
  return std::chrono::seconds{now.tv_sec} + std::chrono::milliseconds{now.tv_nsec / 1'000'000};
}

std::uint64_t seconds_since_1970() {
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  return static_cast<std::uint64_t>(std::max<std::int64_t>(now.time_since_epoch().count(), 0));
}

}  // namespace mdpc::internal
