// Serial ports. Every error here is Failure::board, and names the port.
#pragma once

#include <chrono>
#include <optional>

#include "core/base/bytes.hpp"
#include "host/files/descriptor.hpp"
#include "host/process.hpp"

namespace mdpc::internal {

/// A wire, which may lose and garble bytes.
class SerialLine {
 public:
  using Clock = std::chrono::steady_clock;

  SerialLine() = default;
  SerialLine(const SerialLine&) = delete;
  SerialLine& operator=(const SerialLine&) = delete;
  virtual ~SerialLine() = default;

  /// As it was given, and in a form for messages.
  virtual std::string path() const = 0;
  std::string name() const;

  /// What cannot be sent by the deadline is dropped, like bytes that the line loses.
  virtual void write(ByteView bytes, Clock::time_point deadline) = 0;

  /// Returns 0 if nothing has come by the deadline.
  virtual std::size_t read(Bytes out, Clock::time_point deadline) = 0;

  Error failure(const std::string& cause, Reason reason = Reason::board) const { return {reason, cause, name()}; }
};

/// A port that is locked and set to 115200 8N1, raw. Its settings come back however the process ends, but for SIGKILL.
class SerialPort final : public SerialLine {
 public:
  /// Waits until `deadline` for another program to release it.
  SerialPort(const std::string& path, Clock::time_point deadline);
  ~SerialPort() override;

  std::string path() const override { return path_; }
  void write(ByteView bytes, Clock::time_point deadline) override;
  std::size_t read(Bytes out, Clock::time_point deadline) override;

 private:
  Error open_failure(const std::string& path, int code) const;

  std::string path_;
  Descriptor port_;
  termios before_{};
  std::optional<UndoOnSignal> restoration_;
};

}  // namespace mdpc::internal
