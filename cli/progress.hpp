// A bar for long work, on a terminal only. It counts the bytes that are read, or trials.
#pragma once

#include <chrono>

#include "host/files/input_file.hpp"

namespace mdpc::internal::cli {

class Progress {
 public:
  /// For several inputs together. Unless their size is known, it shows only the amount and the rate.
  Progress(std::size_t files, std::optional<std::uint64_t> bytes);
  explicit Progress(std::uint64_t trials);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void watch(InputFile& input);

  /// Each file ends with one of these. The first counts those of its bytes that were not watched.
  void end_file(std::uint64_t size);
  void skip_file(std::uint64_t size);

  /// One thread at a time.
  void advance(std::uint64_t count);

 private:
  using Clock = std::chrono::steady_clock;

  std::string line(std::size_t columns, double seconds) const;

  bool is_wanted_;
  bool counts_bytes_ = true;
  std::optional<std::uint64_t> total_;
  std::uint64_t done_ = 0;
  std::uint64_t done_before_file_ = 0;
  std::size_t files_ = 0;
  std::size_t files_done_ = 0;
  bool has_begun_ = false;
  Clock::time_point start_;
  Clock::time_point next_drawing_;
};

}  // namespace mdpc::internal::cli
