// What a power cut could still undo: the files that were written, and the directories that got a name, since their
// last sync. Only the file system of the working directory counts.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>

/// It allocates nothing, because allocations are steps that a test counts.
class Unsynced {
 public:
  /// Each takes a file as fstatat does. An empty path is the descriptor's own file.
  void add(int directory, const char* path = "") {
    const ino_t file = number_of(directory, path);
    if (file == 0 || has(file)) { return; }
    for (std::atomic<ino_t>& slot : files_) {
      if (ino_t free = 0; slot.compare_exchange_strong(free, file)) { return; }
    }
  }

  bool has(int directory, const char* path) const {
    const ino_t file = number_of(directory, path);
    return file != 0 && has(file);
  }

  void remove(int fd) {
    const ino_t file = number_of(fd, "");
    for (std::atomic<ino_t>& slot : files_) {
      ino_t expected = file;
      slot.compare_exchange_strong(expected, 0);
    }
  }

  void clear() {
    for (std::atomic<ino_t>& slot : files_) { slot = 0; }
  }

  bool is_empty() const {
    return std::ranges::all_of(files_, [](const std::atomic<ino_t>& slot) { return slot == 0; });
  }

 private:
  static ino_t number_of(int directory, const char* path) {
    const int saved = errno;
    struct stat file{};
    struct stat here{};
    const bool counts =
        fstatat(directory, path, &file, AT_EMPTY_PATH) == 0 && stat(".", &here) == 0 && file.st_dev == here.st_dev;
    errno = saved;
    return counts ? file.st_ino : 0;
  }

  bool has(ino_t file) const {
    return std::ranges::any_of(files_, [&](const std::atomic<ino_t>& slot) { return slot == file; });
  }

  std::array<std::atomic<ino_t>, 512> files_{};
};
