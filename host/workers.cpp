#include "host/workers.hpp"

#include "host/process.hpp"

namespace mdpc::internal {

Workers::Workers(unsigned count) {
  threads_.reserve(count);
  const SignalsDeferred inherited_by_threads;
  try {
    while (threads_.size() < count) {
      threads_.emplace_back([this] { serve(); });
    }
  } catch (const std::exception&) { return; }  // Those that have started will do.
}

Workers::~Workers() {
  const std::scoped_lock lock{mutex_};
  is_ending_ = true;
  news_.notify_all();
}

std::future<void> Workers::start(std::function<void()> job) {
  std::packaged_task<void()> task{std::move(job)};
  std::future<void> result = task.get_future();
  if (threads_.empty()) {
    task();
    return result;
  }
  {
    const std::scoped_lock lock{mutex_};
    waiting_.push_back(std::move(task));
  }
  news_.notify_one();
  return result;
}

void Workers::serve() {
  while (true) {
    std::unique_lock lock{mutex_};
    news_.wait(lock, [this] { return is_ending_ || !waiting_.empty(); });
    if (waiting_.empty()) { return; }
    std::packaged_task<void()> task = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    task();
  }
}

}  // namespace mdpc::internal
