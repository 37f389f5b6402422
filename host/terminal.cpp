#include "host/terminal.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include <optional>
#include <tuple>

#include "host/files/descriptor.hpp"
#include "host/files/transfer.hpp"
#include "host/process.hpp"
#include "host/status_line.hpp"

namespace mdpc::internal {
namespace {

constexpr const char* terminal_name = "the terminal";

/// A terminal's line buffer holds 4,095 characters and a line feed, and silently drops more.
constexpr std::size_t line_capacity = 4096;

Descriptor open_terminal() { return Descriptor{open("/dev/tty", O_RDWR | O_CLOEXEC)}; }

void say(int terminal, std::string_view text) { write_all(terminal, std::array{bytes_of(text)}, terminal_name); }

/// In `mdpc decrypt | mdpc encrypt -p` two processes ask at once, and a lock makes them take turns. All terminals share
/// /dev/tty, so each locks the byte at its own device number. The lock lasts as long as the result.
Descriptor wait_for_turn() {
  clear_status();
  Descriptor terminal = open_terminal();
  unsigned device = 0;
  if (syscall(SYS_ioctl, terminal.get(), TIOCGDEV, &device) == 0) {  // musl's ioctl takes an int, which this exceeds.
    struct flock byte{};
    byte.l_type = F_WRLCK;
    byte.l_start = device;
    byte.l_len = 1;
    uninterrupted([&] { return fcntl(terminal.get(), F_OFD_SETLKW, &byte); });
  }
  return terminal;
}

termios settings_of(int terminal) {
  termios settings{};
  if (tcgetattr(terminal, &settings) != 0) { throw system_failure(terminal_name, "use"); }
  return settings;
}

/// Turns the echo off, and makes Ctrl-Z interrupt `wait_for_line` rather than stop the process.
class Unechoed {
 public:
  explicit Unechoed(int terminal)
      : terminal_{terminal}, before_{settings_of(terminal)}, undo_{UndoOnSignal::RestoreTerminal{terminal, &before_}} {
    termios quiet = before_;
    quiet.c_lflag = (quiet.c_lflag & ~tcflag_t{ECHO | ECHONL}) | ICANON | ISIG;
    quiet.c_iflag |= ICRNL;
    if (uninterrupted([&] { return tcsetattr(terminal, TCSANOW, &quiet); }) != 0) {
      throw system_failure(terminal_name, "use");
    }
    sigset_t stop{};
    sigemptyset(&stop);
    sigaddset(&stop, SIGTSTP);
    pthread_sigmask(SIG_BLOCK, &stop, &unblocked_);  // One that came just before the wait would be missed.
    struct sigaction interrupt{};
    interrupt.sa_handler = [](int) {};
    sigaction(SIGTSTP, &interrupt, &on_stop_);
  }
  Unechoed(const Unechoed&) = delete;
  Unechoed& operator=(const Unechoed&) = delete;
  ~Unechoed() {
    tcsetattr(terminal_, TCSANOW, &before_);
    sigaction(SIGTSTP, &on_stop_, nullptr);
    pthread_sigmask(SIG_SETMASK, &unblocked_, nullptr);
  }

  /// False, with errno set, if it is interrupted.
  bool wait_for_line() const {
    pollfd watched{terminal_, POLLIN, 0};
    return ppoll(&watched, 1, nullptr, &unblocked_) > 0;
  }

 private:
  int terminal_;
  termios before_;
  UndoOnSignal undo_;
  struct sigaction on_stop_{};
  sigset_t unblocked_{};
};

/// Nothing if the user pressed Ctrl-Z.
std::optional<SecretBytes> try_asking(int terminal, const std::string& prompt) {
  const Descriptor turn = wait_for_turn();
  const Unechoed unechoed{terminal};
  say(terminal, prompt);
  SecretBytes line(line_capacity);
  const ssize_t got = unechoed.wait_for_line() ? read(terminal, line.data(), line.size()) : -1;
  const int code = errno;
  say(terminal, "\n");
  if (got < 0 && code == EINTR) { return std::nullopt; }
  if (got < 0) { throw system_failure(terminal_name, "read", code); }

  line.resize(static_cast<std::size_t>(got));
  if (line.empty() || line.back() != '\n') { throw Error{Reason::usage, "nothing was entered"}; }
  if (line.size() == line_capacity) { throw Error{Reason::usage, "that is too long for a terminal; use a file"}; }
  line.pop_back();
  return line;
}

}  // namespace

bool has_terminal() { return open_terminal().is_open(); }

bool is_in_foreground() { return tcgetpgrp(open_terminal().get()) == getpgrp(); }

bool confirm_on_terminal(const std::string& question) {
  const Descriptor terminal = wait_for_turn();
  say(terminal.get(), question + " [y/N] ");
  std::array<char, line_capacity> line{};
  const ssize_t got = uninterrupted([&] { return read(terminal.get(), line.data(), line.size()); });
  const std::string_view answer{line.data(), got > 0 ? static_cast<std::size_t>(got) : 0};
  return answer == "y\n" || answer == "Y\n" || answer == "yes\n";
}

void show_on_terminal(const std::string& label, ByteView secret) {
  write_all(wait_for_turn().get(), std::array{bytes_of(label), secret, bytes_of("\n")}, terminal_name);
}

SecretBytes ask_terminal_for_secret(const std::string& prompt) {
  const Descriptor terminal = open_terminal();
  if (!terminal.is_open()) { throw system_failure(terminal_name, "open"); }
  while (true) {
    if (std::optional<SecretBytes> line = try_asking(terminal.get(), prompt)) { return std::move(*line); }
    std::ignore = raise(SIGTSTP);  // With the echo back on. The question is repeated when the process continues.
  }
}

}  // namespace mdpc::internal
