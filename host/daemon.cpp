#include "host/daemon.hpp"

#include <spawn.h>
#include <sys/prctl.h>

#include <climits>
#include <fstream>
#include <thread>

#include "host/child.hpp"
#include "host/text.hpp"

namespace mdpc::internal {

void start_daemon(std::vector<std::string> command, const Descriptor& listener, std::string_view withheld) {
  std::vector<char*> variables;
  const std::string prefix = fmt::format("{}=", withheld);
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view{*variable}.starts_with(prefix)) { variables.push_back(*variable); }
  }
  variables.push_back(nullptr);
  const std::vector<char*> arguments = pointers_to(command);

  posix_spawn_file_actions_t files{};
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, listener.get(), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  pid_t process = 0;
  const int code = posix_spawn(&process, "/proc/self/exe", &files, &attributes, arguments.data(), variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (code != 0) { throw system_failure(command.front(), "start", code); }
}

// A pipe that stayed open here would keep its reader waiting for as long as the daemon lives.
Descriptor become_daemon(const char* name) {
  prctl(PR_SET_NAME, name);
  if (chdir("/") != 0) { throw system_failure("/", "enter"); }
  std::vector<int> inherited;
  for_each_name_in("/proc/self/fd", [&](std::string_view entry) {
    if (const auto fd = number_in(entry, 3, INT_MAX)) { inherited.push_back(static_cast<int>(*fd)); }
  });
  std::ranges::for_each(inherited, close);
  return Descriptor{STDIN_FILENO};
}

bool kill_daemon(pid_t process, std::string_view name) {
  const auto is_alive = [&] {
    std::string line;  // "NUMBER (NAME) STATE ...", where Z is a process that has ended.
    std::getline(std::ifstream{fmt::format("/proc/{}/stat", process)}, line);
    const std::string start = fmt::format("{} ({}) ", process, name);
    return line.starts_with(start) && !line.starts_with(start + "Z");
  };
  if (!is_alive() || kill(process, SIGKILL) != 0) { return false; }
  for (int waits = 0; waits < 1000 && is_alive(); ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
  }
  return !is_alive();
}

}  // namespace mdpc::internal
