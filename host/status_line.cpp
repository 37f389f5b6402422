#include "host/status_line.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>

#include "host/process.hpp"

namespace mdpc::internal {
namespace {

std::atomic<bool> status_is_shown = false;

}  // namespace

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) == 1; }

bool can_show_status() { return environment("TERM") != "dumb" && tcgetpgrp(STDERR_FILENO) == getpgrp(); }

bool can_use_colour() { return !environment("NO_COLOR"); }

std::size_t terminal_columns() {
  winsize window{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col != 0 ? window.ws_col : 80U;
}

void show_status(const std::string& line) {
  const std::string drawing = "\r" + line + "\x1b[K";
  status_is_shown = write(STDERR_FILENO, drawing.data(), drawing.size()) > 0 && !line.empty();
}

void clear_status() {
  if (status_is_shown) { show_status(""); }
}

}  // namespace mdpc::internal
