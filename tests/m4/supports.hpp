// Supports at the limits of the Cortex-M4's walk (core/kernels/cortex_m4/walk.hpp), which a seed would never give.
#pragma once

#include <functional>
#include <set>
#include <vector>

#include "embedded/estimate/job.hpp"
#include "tests/seeded.hpp"

namespace mdpc::internal::m4 {

/// Jobs for Operation::support with the same r and d, and so the same trace. Each has an operand of its own.
inline std::vector<estimate::Job> jobs_with_extreme_supports(std::size_t r, std::size_t d) {
  test::Seeded random{r};
  std::vector<estimate::Job> jobs;
  const auto add = [&](const std::function<std::size_t(std::size_t)>& proposal) {
    estimate::Job& job = jobs.emplace_back();
    job.operation = estimate::Operation::support;
    job.parameter = static_cast<std::uint16_t>(r);
    std::ranges::copy(random.bytes(job.seed.size()), job.seed.begin());
    job.coins[0] = static_cast<std::uint8_t>(d);
    std::set<std::size_t> taken;
    for (std::size_t i = 0; i < d; ++i) {
      auto position = static_cast<std::uint32_t>(proposal(i) % r);
      while (!taken.insert(position).second) { position = static_cast<std::uint32_t>((position + 1) % r); }
      std::ranges::copy(storage_of(std::span{&position, 1}), &job.public_key.at(i * sizeof position));
    }
  };

  // All gaps but one are 1. That takes every step that the bound allows, unless 0 is a position.
  add([&](std::size_t i) { return 1 + i; });
  add([&](std::size_t i) { return r - 1 - i; });
  add([&](std::size_t i) { return r - d / 2 + i; });
  // Gaps of the longest step, and of one more. What finds no room goes to the end.
  for (const std::size_t gap : {512U, 513U}) {
    add([&](std::size_t i) { return (i + 1) * gap < r ? (i + 1) * gap : r - 1 - (d - 1 - i); });
  }
  // Even gaps from 0 on leave the most steps over.
  add([&](std::size_t i) { return i * r / d; });
  return jobs;
}

}  // namespace mdpc::internal::m4
