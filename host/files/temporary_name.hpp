// A name of the form .NAME.mdpc-tmp-* that is gone when its object is, or when a signal ends the process.
#pragma once

#include <functional>

#include "host/process.hpp"

namespace mdpc::internal {

bool is_temporary_name(std::string_view file_name);

/// The file is always closed before its name is removed: some network file systems, such as rclone's, would keep it.
class TemporaryName {
 public:
  /// It borrows the directory, and the descriptor that the file has or will have.
  TemporaryName(const Descriptor& directory, Descriptor& file) : directory_{directory}, file_{file} {}
  TemporaryName(const TemporaryName&) = delete;
  TemporaryName& operator=(const TemporaryName&) = delete;
  ~TemporaryName() { remove(); }

  /// Both give false, with errno set, if they fail. This one has `make` bring the name into being.
  bool create(const std::string& beside, const std::function<bool(const char*)>& make);
  /// This one opens a new file with mode 0600.
  bool create_file(const std::string& beside);

  bool exists() const { return removal_.has_value(); }
  const std::string& get() const { return name_; }
  void remove();
  /// Says that the name has gone by other means.
  void release() { removal_.reset(); }

 private:
  const Descriptor& directory_;
  Descriptor& file_;
  std::string name_;
  std::optional<UndoOnSignal> removal_;
};

}  // namespace mdpc::internal
