#include "host/serial_port.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>

#include <fstream>
#include <thread>

#include "host/files/status.hpp"
#include "host/text.hpp"

namespace mdpc::internal {
namespace {

constexpr const char* gone = "the board has gone; check its cable and its power";

/// Reads /etc/group itself, because getgrgid loads shared libraries, which a static program must not.
std::string group_name(gid_t group) {
  std::ifstream groups{"/etc/group"};
  const std::string number = fmt::format(":{}:", group);
  for (std::string line; std::getline(groups, line);) {
    const std::size_t name_end = line.find(':');
    const std::size_t password_end = line.find(':', name_end + 1);
    if (password_end != std::string::npos && line.compare(password_end, number.size(), number) == 0) {
      return printable(line.substr(0, name_end));
    }
  }
  return fmt::to_string(group);
}

}  // namespace

std::string SerialLine::name() const { return printable(path()); }

Error SerialPort::open_failure(const std::string& path, int code) const {
  if (code == ENOENT) { return failure("there is no such port", Reason::no_such_port); }
  if (FileStatus status{}; code == EACCES && stat(path.c_str(), &status) == 0) {
    const std::string group = group_name(status.st_gid);
    const bool joining_helps = status.st_gid != 0 && (status.st_mode & 0060) == 0060;
    return failure(
        "permission denied; it belongs to the group " + group + ". " +
        (joining_helps ? "Join that (sudo usermod -aG " + group + " $USER) and log in again, or install" : "Install") +
        " the udev rule 60-mdpc.rules");
  }
  return failure("cannot open it: " + std::generic_category().message(code));
}

SerialPort::SerialPort(const std::string& path, Clock::time_point deadline)
    : path_{path}, port_{open(path.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)} {
  if (!port_.is_open()) { throw open_failure(path, errno); }
  if (isatty(port_.get()) != 1) { throw failure("it is not a serial port"); }
  while (flock(port_.get(), LOCK_EX | LOCK_NB) != 0) {
    if (Clock::now() >= deadline) {
      throw failure("it is in use by another program; try again when that has finished", Reason::port_in_use);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  }

  if (tcgetattr(port_.get(), &before_) != 0) { throw failure(gone); }
  restoration_.emplace(UndoOnSignal::RestoreTerminal{port_.get(), &before_});
  termios raw = before_;
  cfmakeraw(&raw);
  raw.c_cflag = (raw.c_cflag & ~tcflag_t{CSTOPB | CRTSCTS}) | CLOCAL | CREAD;
  raw.c_cflag |= HUPCL;  // If we are killed, the kernel then lowers DTR, and a board on USB locks itself.
  raw.c_iflag &= ~tcflag_t{IXOFF | IXANY | INPCK | IUCLC};
  cfsetspeed(&raw, B115200);
  if (tcsetattr(port_.get(), TCSANOW, &raw) != 0) { throw open_failure(path, errno); }
  tcflush(port_.get(), TCIOFLUSH);
}

SerialPort::~SerialPort() {
  tcflush(port_.get(), TCOFLUSH);  // Or closing could wait for a line that has stopped.
  restoration_->undo();
}

void SerialPort::write(ByteView bytes, Clock::time_point deadline) {
  while (!bytes.empty() && wait_until_ready(port_.get(), POLLOUT, deadline)) {
    const ssize_t written = ::write(port_.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EAGAIN && errno != EINTR) { throw failure(gone); }
    if (written > 0) { bytes = bytes.subspan(static_cast<std::size_t>(written)); }
  }
}

std::size_t SerialPort::read(Bytes out, Clock::time_point deadline) {
  while (wait_until_ready(port_.get(), POLLIN, deadline)) {
    const ssize_t got = ::read(port_.get(), out.data(), out.size());
    if (got > 0) { return static_cast<std::size_t>(got); }
    if (got == 0 || (errno != EAGAIN && errno != EINTR)) { throw failure(gone); }
  }
  return 0;
}

}  // namespace mdpc::internal
