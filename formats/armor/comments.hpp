// The rule for comments in a file of public keys: a line that starts with '#' is one.
#pragma once

#include <utility>

namespace mdpc::internal {

/// A line ends as the one before it did. So in text whose line ends were written as "\n", such an escape ends a
/// comment. On a real line it does not, or a key with escapes could not be commented out.
class Comments {
 public:
  /// A text that has no real line end can only mean its escapes.
  explicit Comments(bool is_one_line) : ends_at_escape_{is_one_line} {}

  void end_line(bool is_escaped) {
    if (is_inside_ && is_escaped && !ends_at_escape_) { return; }
    is_inside_ = false;
    is_at_start_ = true;
    ends_at_escape_ = is_escaped;
  }

  /// Takes a character that is not white space, and says whether it is part of a comment. A '#' that touches a marker
  /// starts a line too: `cat` has put it there, after a file that lacked its last line end.
  bool covers(bool is_hash, bool follows_dash) {
    if (std::exchange(is_at_start_, false) || (is_hash && follows_dash)) { is_inside_ = is_hash; }
    return is_inside_;
  }

 private:
  bool ends_at_escape_;
  bool is_at_start_ = true;
  bool is_inside_ = false;
};

}  // namespace mdpc::internal
