// The allocator for secrets, which keeps pages for their next use.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <fstream>

#include "host/memory.hpp"
#include "host/workers.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

TEST_CASE("locked pages are wiped before they are used again", "[memory]") {
  for (const std::size_t bytes : {200U, 320U, 4096U, 70'400U}) {
    void* const first = allocate_locked(bytes);
    std::ranges::fill(Bytes{static_cast<std::uint8_t*>(first), bytes}, 0xA5);
    free_locked(first, bytes);
    void* const second = allocate_locked(bytes);
    REQUIRE(second == first);
    // A small slot starts with the address of the next free one.
    CHECK(std::ranges::count(Bytes{static_cast<std::uint8_t*>(second), bytes}.subspan(sizeof first), 0xA5) == 0);
    free_locked(second, bytes);
  }
}

TEST_CASE("threads never get the same locked memory", "[memory][threads]") {
  std::atomic<unsigned> spoilt = 0;
  Workers workers{4};
  std::vector<std::future<void>> jobs;
  jobs.reserve(40);
  for (std::uint8_t mark = 1; mark <= 40; ++mark) {
    jobs.push_back(workers.start([&spoilt, mark] {
      std::vector<SecretBytes> held;
      for (std::size_t bytes = 1; bytes < 300'000; bytes += bytes / 2 + mark) { held.emplace_back(bytes, mark); }
      for (const SecretBytes& bytes : held) { spoilt += bytes.front() != mark || bytes.back() != mark ? 1 : 0; }
    }));
  }
  std::ranges::for_each(jobs, &std::future<void>::get);
  CHECK(spoilt == 0);
}

TEST_CASE("pages serve a smaller allocation, but not a far smaller one", "[memory]") {
  const auto end_of = [](std::size_t bytes) {
    const SecretBytes memory(bytes);
    return reinterpret_cast<std::uintptr_t>(memory.data()) + bytes;
  };
  // No more than 48 are kept, so these push out what other tests have left.
  std::ignore = std::vector<SecretBytes>(48, SecretBytes(300));
  const std::uintptr_t end = end_of(256 << 10);
  CHECK(end_of(128 << 10) == end);
  CHECK(end_of(1 << 10) != end);
}

TEST_CASE("a buffer keeps its contents as it grows", "[memory]") {
  const PublicBytes data = Seeded{3}.bytes(100);
  LockedBuffer buffer;
  buffer.grow_to(data.size());
  std::ranges::copy(data, buffer.bytes().begin());
  for (const std::size_t size : {1000U, 100'000U, 10U}) { buffer.grow_to(size); }
  CHECK(buffer.bytes().size() == 100'000);
  CHECK(std::ranges::equal(buffer.bytes().first(data.size()), data));
}

#ifndef MDPC_SLOWED  // Sanitizers and emulators lock nothing.

std::size_t locked_bytes() {
  std::ifstream status{"/proc/self/status"};
  std::size_t kibibytes = 0;
  for (std::string word; status >> word && word != "VmLck:";) {}
  status >> kibibytes;
  return kibibytes << 10;
}

/// In a child process, which inherits pages but not their locks, and may lock 64 KiB.
bool holds_under_limit(const std::function<bool()>& claim) {
  const pid_t child = fork();
  if (child == 0) {
    const rlimit limit{64 << 10, 64 << 10};
    const bool is_limited = setrlimit(RLIMIT_MEMLOCK, &limit) == 0 && (geteuid() != 0 || setuid(65534) == 0);
    _exit(is_limited && locked_bytes() == 0 && claim() ? 0 : 1);
  }
  int status = -1;
  return waitpid(child, &status, 0) == child && status == 0;
}

TEST_CASE("pages that are used again are locked again, and do not keep others from being locked", "[memory]") {
  if (sysconf(_SC_PAGESIZE) != 4096) { return; }
  static constexpr std::size_t bytes = 40 << 10;
  const auto leave_spare_pages = [] { const SecretBytes memory(bytes); };
  leave_spare_pages();
  CHECK(holds_under_limit([] {
    const SecretBytes memory(bytes);
    return locked_bytes() >= bytes;
  }));
  CHECK(holds_under_limit([&] {
    leave_spare_pages();
    return locked_bytes() >= bytes && can_lock_memory(bytes) && !can_lock_memory(2 * bytes);
  }));
}

TEST_CASE("a secret that fits the limit is locked, though the spare pages do not fit", "[memory]") {
  if (sysconf(_SC_PAGESIZE) != 4096) { return; }
  CHECK(holds_under_limit([] {
    std::ignore = std::vector<SecretBytes>(48, SecretBytes(80 << 10));
    const SecretBytes memory(40 << 10);
    return locked_bytes() >= memory.size();
  }));
}

TEST_CASE("the child of a fork locks its small secrets again", "[memory]") {
  const SecretBytes inherited(32);
  CHECK(holds_under_limit([] { return SecretBytes(32).size() < locked_bytes(); }));
}

TEST_CASE("the child of a fork can allocate, whatever other threads were doing", "[memory]") {
  const auto allocate_both = [] { return SecretBytes(32).size() < SecretBytes(320).size(); };
  const std::jthread other{[&](const std::stop_token& stop) {
    while (!stop.stop_requested()) { allocate_both(); }
  }};
  for (int round = 0; round < 100; ++round) {
    REQUIRE(holds_under_limit([&] {
      alarm(120);
      return allocate_both();
    }));
  }
}

#endif

}  // namespace
}  // namespace mdpc::internal::test
