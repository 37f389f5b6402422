// Threads that do short jobs for the main one.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <thread>
#include <vector>

namespace mdpc::internal {

/// They take no signals. So a signal's handler always interrupts the thread that changes what it must undo.
class Workers {
 public:
  /// There may be fewer, or none, if the system grants no more.
  explicit Workers(unsigned count);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  /// Waits for all jobs. To drop one would take an allocation, which must not fail here.
  ~Workers();

  /// Jobs begin in the order in which they were given. Without a thread, the job is done before this returns.
  std::future<void> start(std::function<void()> job);

 private:
  void serve();

  std::mutex mutex_;
  std::condition_variable news_;
  std::deque<std::packaged_task<void()>> waiting_;
  bool is_ending_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace mdpc::internal
