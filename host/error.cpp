#include "host/error.hpp"

namespace mdpc::internal {

Error::Error(Reason reason, const std::string& cause, const std::string& subject)
    : std::runtime_error{subject.empty() ? cause : subject + ": " + cause},
      reason_{reason},
      has_subject_{!subject.empty()} {}

Error Error::reworded(const std::string& message) const {
  Error error{*this};
  static_cast<std::runtime_error&>(error) = std::runtime_error{message};
  return error;
}

Error Error::at_byte(std::uint64_t offset) const {
  Error error{*this};
  error.offset_ = offset;
  return error;
}

Error Error::about(const std::string& subject) const {
  if (has_subject_) { return *this; }
  Error error = located(subject);
  error.has_subject_ = true;
  return error;
}

Error Error::located(const std::string& place) const { return reworded(place + ": " + what()); }

Error Error::with_remark(const std::string& remark) const {
  if (remark.empty()) { return *this; }
  const std::string ending = ". " + remark;
  Error error = reworded(what() + ending);
  error.remark_bytes_ += ending.size();
  return error;
}

Error Error::advised(std::string_view advice) const {
  std::string message = what();
  Error error = reworded(message.insert(message.size() - remark_bytes_, advice));
  error.reason_ = general_reason(failure());
  return error;
}

}  // namespace mdpc::internal
