// New contents for a file that is being read.
#pragma once

#include "host/files/original_file.hpp"
#include "host/files/staged_file.hpp"

namespace mdpc::internal {

/// The file keeps its owner, as far as we may give it.
class Replacement final : public Sink {
 public:
  /// Hears of whatever the new file does not get from the old one.
  using Warn = std::function<void(const Error&)>;

  Replacement(OriginalFile& original, mode_t mode, Warn listener);

  /// Gives the new file the old one's access list, and its other extended attributes as far as we may.
  void keep_attributes();

  bool others_can_read() const { return staged_.others_can_read(); }

  StagedFile& staged() { return staged_; }

  void write(ByteView bytes) override;

  /// For new contents that stand for the same data, once they are written. They must not pass for newer than a later
  /// edit of that data, but programs that go by time and size must notice them. So the time moves on by two seconds,
  /// which is the least that FAT can tell.
  void keep_time_nearly();

  /// Refuses if the original, which must have been read to its end, has changed since.
  void commit();

 private:
  void warn(const std::string& cause) const { warn_({Reason::io, cause, original_.name()}); }

  OriginalFile& original_;
  StagedFile staged_;
  Warn warn_;
};

}  // namespace mdpc::internal
