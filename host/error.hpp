// The one exception type for everything that a user can cause or mend.
#pragma once

#include <fmt/format.h>

#include <optional>
#include <stdexcept>
#include <string>

#include "host/reason.hpp"

namespace mdpc::internal {

/// A reason and its facts. The message is "SUBJECT: CAUSE. REMARK", of which only the cause is always there. It never
/// holds a secret. Below cli/ it names no flag and no command: each program adds its own advice, by the reason.
class Error : public std::runtime_error {
 public:
  /// `subject` is the file at fault. Code that only sees a stream leaves it to its caller.
  Error(Reason reason, const std::string& cause, const std::string& subject = {});

  Reason reason() const { return reason_; }
  Failure failure() const { return failure_for(reason_); }

  /// The byte of a binary ciphertext at which the damage starts, if that is known.
  std::optional<std::uint64_t> offset() const { return offset_; }

  /// Each of these returns the same error with one more fact.
  Error at_byte(std::uint64_t offset) const;
  Error about(const std::string& subject) const;       ///< Unless it has a subject already.
  Error located(const std::string& place) const;       ///< "PLACE: " goes first, such as a line within the subject.
  Error with_remark(const std::string& remark) const;  ///< Unless that is empty.

  /// Puts advice, with its own punctuation, after the cause. The reason becomes a general one, which gets no more.
  Error advised(std::string_view advice) const;

 private:
  Error reworded(const std::string& message) const;

  Reason reason_;
  bool has_subject_;
  std::size_t remark_bytes_ = 0;
  std::optional<std::uint64_t> offset_;
};

/// Runs `action`, and blames `subject` for its errors.
template <typename Action>
auto concerning(const std::string& subject, Action action) {
  try {
    return action();
  } catch (const Error& error) { throw error.about(subject); }
}

/// For work that must not be tried again once it has failed, such as asking a person or sending a PIN.
class StickyFailure {
 public:
  /// Runs `action`, unless an earlier one has thrown an Error. That Error is then thrown again.
  template <typename Action>
  auto guard(Action action) {
    if (failure_) { throw Error{*failure_}; }
    try {
      return action();
    } catch (const Error& error) {
      failure_ = error;
      throw;
    }
  }

 private:
  std::optional<Error> failure_;
};

}  // namespace mdpc::internal
