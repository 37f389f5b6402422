#include "host/files/replaced_files.hpp"

namespace mdpc::internal {

void ReplacedFiles::free(std::vector<Descriptor> files) {
  constexpr unsigned threads = 8;
  wait();
  files_ = std::move(files);
  if (files_.empty()) { return; }
  if (!workers_) { workers_.emplace(threads); }
  for (std::size_t first = 0; first < threads; ++first) {
    jobs_.push_back(workers_->start([this, first] {
      for (std::size_t i = first; i < files_.size(); i += threads) { files_[i] = {}; }
    }));
  }
}

void ReplacedFiles::wait() {
  for (const std::future<void>& job : std::exchange(jobs_, {})) { job.wait(); }
}

}  // namespace mdpc::internal
