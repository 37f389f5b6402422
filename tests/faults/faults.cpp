// Numbers a program's system calls and allocations, and makes one of them go wrong. The environment says how:
//
//   FAULT_LOG      a file that gets the name of each step, and "!" before the faulty one
//   FAULT_STEP     the number of that step, from 1
//   FAULT_CALL     if set, only the steps of this name count, which is the same however threads take turns
//   FAULT_KIND     fail, refuse (as invalid), short, interrupt, lie (success, without doing it), or before the call
//                  kill, term or stop
//   FAULT_LACKS    what the file system lacks: any of tmpfile, links, noreplace and syncfs, and open-names, which is
//                  renaming and removing files that are open. If it does not lack syncfs, it passes for ext4. With
//                  locks, no large memory can be locked
//   FAULT_SLEPT    a file whose size is the number of seconds for which the computer has been asleep
//
// It also says on standard error if a file gets its name before its contents are synced, or if a name is never synced.
// Huge pages and direct writes are granted unless a fault comes, whatever this machine allows.
#include <dirent.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "tests/faults/unsynced.hpp"

namespace {

std::string_view setting(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool lacks(std::string_view feature) { return setting("FAULT_LACKS").find(feature) != std::string_view::npos; }

/// Whether the file system would refuse to change this name, because the process has its file open.
bool is_held_open(int directory, const char* name) {
  struct stat named{};
  if (!lacks("open-names") || fstatat(directory, name, &named, 0) != 0) { return false; }
  if (struct stat here{}; stat(".", &here) != 0 || here.st_dev != named.st_dev) { return false; }  // As for /dev/shm.
  for (int fd = 0; fd < 64; ++fd) {
    struct stat held{};
    if (fstat(fd, &held) == 0 && held.st_dev == named.st_dev && held.st_ino == named.st_ino) { return true; }
  }
  return false;
}

/// Nothing is counted before `main`, where no program could answer a fault.
bool has_main_begun = false;

struct Plan {
  long log = syscall(SYS_openat, AT_FDCWD, std::getenv("FAULT_LOG"), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  long step = setting("FAULT_STEP").empty() ? 0 : std::strtol(std::getenv("FAULT_STEP"), nullptr, 10);
  std::string_view call = setting("FAULT_CALL");
  std::string_view kind = setting("FAULT_KIND");
};
const Plan plan;

/// Counts a step, and returns its fault, if any.
std::string_view fault_of(std::string_view call) {
  static std::atomic<long> steps{0};
  if (!has_main_begun || plan.log <= 0) { return {}; }
  const bool is_due = (plan.call.empty() || plan.call == call) && ++steps == plan.step;
  std::array<char, 32> line{'!'};
  char* const end = std::ranges::copy(call, line.begin() + (is_due ? 1 : 0)).out;
  *end = '\n';
  syscall(SYS_write, plan.log, line.data(), end + 1 - line.data());
  if (!is_due) { return {}; }
  for (const auto& [kind, signal] : {std::pair{"kill", SIGKILL}, {"term", SIGTERM}, {"stop", SIGSTOP}}) {
    if (plan.kind == kind) { kill(getpid(), signal); }
  }
  return plan.kind;
}

int refuse(int code) {
  errno = code;
  return -1;
}

template <typename Real>
auto system_call(std::string_view fault, Real real) -> decltype(real()) {
  if (fault == "fail") { return refuse(EIO); }
  if (fault == "refuse") { return refuse(EINVAL); }
  if (fault == "interrupt") { return refuse(EINTR); }
  return fault == "lie" ? 0 : real();
}

ssize_t transfer(std::string_view call, decltype(readv)* real, int fd, const iovec* parts, int count) {
  const std::string_view fault = fault_of(call);
  const iovec half{parts->iov_base, (parts->iov_len + 1) / 2};
  if (fault == "lie") { return static_cast<ssize_t>(half.iov_len); }
  return system_call(fault, [&] { return fault == "short" ? real(fd, &half, 1) : real(fd, parts, count); });
}

Unsynced contents;
Unsynced names;

void complain(std::string_view line) { syscall(SYS_write, STDERR_FILENO, line.data(), line.size()); }

[[gnu::destructor]] void check_names() {
  if (!names.is_empty()) { complain("A NAME WAS NOT SYNCED\n"); }
}

template <typename Real>
int give_name(std::string_view call, int from_directory, const char* from, int to_directory, Real real) {
  return system_call(fault_of(call), [&] {
    if (contents.has(from_directory, from)) { complain("CONTENTS WERE NOT SYNCED\n"); }
    const int result = real();
    if (result == 0) { names.add(to_directory); }
    return result;
  });
}

std::atomic<int> direct_fd{-1};

/// A descriptor has no position once a signal's handler has taken the file from it. The write then fails, as it should.
bool is_aligned(int fd, const iovec& part) {
  const auto position = static_cast<std::uintptr_t>(std::max<off_t>(lseek(fd, 0, SEEK_CUR), 0));
  return (reinterpret_cast<std::uintptr_t>(part.iov_base) | part.iov_len | position) % 4096 == 0;
}

/// Only the memory for direct writes is this large. The calls that prepare any other are no steps.
constexpr std::size_t huge_bytes = std::size_t{4} << 20;

template <typename Real>
int prepare_memory(std::string_view call, std::size_t bytes, Real real) {
  if (bytes < huge_bytes) { return real(); }
  return system_call(fault_of(call), [&] {
    real();
    return 0;
  });
}

bool runs_out(std::string_view call) {
  if (fault_of(call) != "fail") { return false; }
  errno = ENOMEM;
  return true;
}

}  // namespace

// The linker's --wrap sets these names. On x86-64 and AArch64, an optional argument is passed like any other.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
extern "C" {

decltype(readv) __real_readv, __real_writev;
decltype(fsync) __real_fsync, __real_syncfs, __real_close;
decltype(fstatfs) __real_fstatfs;
decltype(mkdir) __real_mkdir;
decltype(futimens) __real_futimens;
decltype(readdir) __real_readdir;
decltype(sync_file_range) __real_sync_file_range;
decltype(openat) __real_openat;
decltype(renameat2) __real_renameat2;
decltype(linkat) __real_linkat;
decltype(unlinkat) __real_unlinkat;
decltype(fchmod) __real_fchmod;
decltype(nanosleep) __real_nanosleep;
decltype(clock_gettime) __real_clock_gettime;
void* __real_malloc(std::size_t);
void* __real_calloc(std::size_t, std::size_t);
void* __real_realloc(void*, std::size_t);
decltype(mmap) __real_mmap;
decltype(mprotect) __real_mprotect;
decltype(madvise) __real_madvise;
decltype(mlock) __real_mlock;
decltype(fcntl) __real_fcntl;
decltype(pthread_create) __real_pthread_create;
int __real_main(int, char**);

int __wrap_main(int argc, char** argv) {
  has_main_begun = true;
  return __real_main(argc, argv);
}

int __wrap_openat(int directory, const char* path, int flags, mode_t mode) {
  if ((flags & O_TMPFILE) == O_TMPFILE && lacks("tmpfile")) { return refuse(EOPNOTSUPP); }
  return system_call(fault_of("open"), [&] { return __real_openat(directory, path, flags, mode); });
}

int __wrap_open(const char* path, int flags, mode_t mode) { return __wrap_openat(AT_FDCWD, path, flags, mode); }

ssize_t __wrap_readv(int fd, const iovec* parts, int count) { return transfer("read", __real_readv, fd, parts, count); }

ssize_t __wrap_writev(int fd, const iovec* parts, int count) {
  contents.add(fd);
  if (fd != direct_fd) { return transfer("write", __real_writev, fd, parts, count); }
  if (count != 1 || !is_aligned(fd, *parts)) { complain("A DIRECT WRITE WAS NOT ALIGNED\n"); }
  return transfer("direct-write", __real_writev, fd, parts, count);
}

int __wrap_fcntl(int fd, int command, long argument) {
  const bool is_direct = (argument & O_DIRECT) != 0;
  if (command != F_SETFL || is_direct == (fd == direct_fd)) { return __real_fcntl(fd, command, argument); }
  return system_call(fault_of(is_direct ? "direct-on" : "direct-off"), [&] {
    __real_fcntl(fd, command, argument);
    direct_fd = is_direct ? fd : -1;
    return 0;
  });
}

int __wrap_fsync(int fd) {
  return system_call(fault_of("fsync"), [&] {
    contents.remove(fd);
    names.remove(fd);
    return __real_fsync(fd);
  });
}

int __wrap_syncfs(int fd) {
  return system_call(fault_of("syncfs"), [&] {
    contents.clear();
    names.clear();
    return __real_syncfs(fd);
  });
}

int __wrap_fstatfs(int fd, struct statfs* system) {
  const int result = __real_fstatfs(fd, system);
  system->f_type = lacks("syncfs") ? FUSE_SUPER_MAGIC : EXT4_SUPER_MAGIC;
  return result;
}

int __wrap_sync_file_range(int fd, off_t offset, off_t bytes, unsigned flags) {
  return system_call(fault_of("writeback"), [&] { return __real_sync_file_range(fd, offset, bytes, flags); });
}

int __wrap_mkdir(const char* path, mode_t mode) {
  const int result = system_call(fault_of("mkdir"), [&] { return __real_mkdir(path, mode); });
  std::array<char, PATH_MAX> above{};
  if (result == 0 && std::snprintf(above.data(), above.size(), "%s/..", path) > 0) {
    names.add(AT_FDCWD, above.data());
  }
  return result;
}

int __wrap_futimens(int fd, const timespec* times) {
  return system_call(fault_of("utime"), [&] { return __real_futimens(fd, times); });
}

dirent* __wrap_readdir(DIR* directory) {
  if (fault_of("readdir") != "fail") { return __real_readdir(directory); }
  errno = EIO;
  return nullptr;
}

int __wrap_renameat2(int from_directory, const char* from, int to_directory, const char* to, unsigned flags) {
  if (flags != 0 && lacks("noreplace")) { return refuse(EINVAL); }
  if (is_held_open(from_directory, from) || is_held_open(to_directory, to)) { return refuse(EBUSY); }
  return give_name("rename", from_directory, from, to_directory,
                   [&] { return __real_renameat2(from_directory, from, to_directory, to, flags); });
}

int __wrap_linkat(int from_directory, const char* from, int to_directory, const char* to, int flags) {
  if (lacks("links")) { return refuse(EPERM); }
  return give_name("link", from_directory, from, to_directory,
                   [&] { return __real_linkat(from_directory, from, to_directory, to, flags); });
}

int __wrap_unlinkat(int directory, const char* name, int flags) {
  if (is_held_open(directory, name)) { return refuse(EBUSY); }
  return system_call(fault_of("unlink"), [&] { return __real_unlinkat(directory, name, flags); });
}

int __wrap_fchmod(int fd, mode_t mode) {
  return system_call(fault_of("chmod"), [&] { return __real_fchmod(fd, mode); });
}

// Linux frees the descriptor even when close fails.
int __wrap_close(int fd) {
  const std::string_view fault = fault_of("close");
  const int result = __real_close(fd);
  return system_call(fault, [&] { return result; });
}

int __wrap_nanosleep(const timespec* time, timespec* left) {
  fault_of("wait");
  return __real_nanosleep(time, left);
}

int __wrap_clock_gettime(clockid_t clock, timespec* now) {
  const int result = __real_clock_gettime(clock, now);
  if (struct stat slept{}; clock == CLOCK_BOOTTIME && stat(setting("FAULT_SLEPT").begin(), &slept) == 0) {
    now->tv_sec += slept.st_size;
  }
  return result;
}

void* __wrap_malloc(std::size_t bytes) { return runs_out("allocate") ? nullptr : __real_malloc(bytes); }

void* __wrap_calloc(std::size_t count, std::size_t bytes) {
  return runs_out("allocate") ? nullptr : __real_calloc(count, bytes);
}

void* __wrap_realloc(void* memory, std::size_t bytes) {
  return runs_out("allocate") ? nullptr : __real_realloc(memory, bytes);
}

void* __wrap_mmap(void* address, std::size_t bytes, int protection, int flags, int fd, off_t offset) {
  return runs_out("map") ? MAP_FAILED : __real_mmap(address, bytes, protection, flags, fd, offset);
}

int __wrap_mprotect(void* memory, std::size_t bytes, int protection) {
  if (bytes >= huge_bytes && runs_out("protect")) { return -1; }
  return __real_mprotect(memory, bytes, protection);
}

int __wrap_madvise(void* memory, std::size_t bytes, int advice) {
  return prepare_memory("advise", bytes, [&] { return __real_madvise(memory, bytes, advice); });
}

int __wrap_mlock(const void* memory, std::size_t bytes) {
  if (bytes >= huge_bytes && lacks("locks")) { return refuse(ENOMEM); }
  return prepare_memory("lock", bytes, [&] { return __real_mlock(memory, bytes); });
}

int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*start)(void*), void* argument) {
  return runs_out("thread") ? EAGAIN : __real_pthread_create(thread, attributes, start, argument);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
