// Text for standard output, from a command that goes through many files.
#pragma once

#include "cli/session.hpp"
#include "host/status_line.hpp"

namespace mdpc::internal::cli {

/// It holds back a little, so that a short listing comes in one piece, after all messages.
class Listing {
 public:
  explicit Listing(const Session& session) : output_{session.open_output("-", Content::listing)} {}

  void add(std::string_view text) {
    if (held_.append(text).size() >= std::size_t{1} << 16) { write_held(); }
  }

  void finish() {
    write_held();
    output_->commit();
  }

 private:
  void write_held() {
    clear_status();
    output_->write(bytes_of(std::exchange(held_, {})));
  }

  std::unique_ptr<Output> output_;
  std::string held_;
};

}  // namespace mdpc::internal::cli
