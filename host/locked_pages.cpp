// The allocator that memory.hpp declares.
#include <sodium.h>

#include <cstring>
#include <mutex>
#include <new>
#include <utility>

#include "host/memory.hpp"
#include "host/primitives.hpp"

// Under AddressSanitizer these show it where each secret starts and ends. Otherwise they do nothing.
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, bytes)
#define ASAN_UNPOISON_MEMORY_REGION(memory, bytes)
#endif

namespace mdpc::internal {
namespace {

constexpr std::size_t cache_line = 64;

/// Memory from libsodium. It ends at a guard page, so its size sets its alignment.
struct Pages {
  /// All that the pages for so many bytes hold, but for a line at the front, where libsodium keeps its canary.
  static std::size_t capacity_for(std::size_t bytes) { return round_up(bytes + cache_line, 4096) - cache_line; }

  static Pages allocate(std::size_t capacity) {
    platform::start_sodium();
    void* const memory = sodium_malloc(capacity);
    if (memory == nullptr) { throw std::bad_alloc{}; }
    return {static_cast<std::uint8_t*>(memory), capacity};
  }

  std::uint8_t* start = nullptr;
  std::size_t capacity = 0;
};

/// Pages of their own cost a dozen system calls, which for keys and other short secrets adds up to a tenth of the time
/// that a small file takes. So those share pages, which are kept until the process ends.
class SmallSecrets {
 public:
  static constexpr std::size_t slot_bytes = 256;

  void* allocate([[maybe_unused]] std::size_t bytes) {
    const std::scoped_lock lock{mutex_};
    if (first_free_ == nullptr) {
      const Pages pages = Pages::allocate(slots_at_once * slot_bytes);
      for (std::size_t i = 0; i < slots_at_once; ++i) { put(pages.start + i * slot_bytes); }
    }
    std::uint8_t* const slot = first_free_;
    std::memcpy(static_cast<void*>(&first_free_), slot, sizeof first_free_);
    ASAN_POISON_MEMORY_REGION(slot + bytes, slot_bytes - bytes);
    return slot;
  }

  void free(void* slot) {
    ASAN_UNPOISON_MEMORY_REGION(slot, slot_bytes);
    sodium_memzero(slot, slot_bytes);
    const std::scoped_lock lock{mutex_};
    put(static_cast<std::uint8_t*>(slot));
  }

 private:
  static constexpr std::size_t slots_at_once = 31;

  void put(std::uint8_t* slot) {
    std::memcpy(slot, static_cast<const void*>(&first_free_), sizeof first_free_);
    first_free_ = slot;
  }

  std::mutex mutex_;
  std::uint8_t* first_free_ = nullptr;  ///< Each free slot starts with the address of the next.
};

/// Wiped pages that wait for their next use, while a LockedPagesReused lives. They count against the system's limit on
/// locked memory, so they are few.
class SparePages {
 public:
  Pages take(std::size_t capacity) {
    {
      const std::scoped_lock lock{mutex_};
      Pages* const found = std::ranges::find(spare_, capacity, &Pages::capacity);
      if (found != spare_.end()) { return remove(*found); }
    }
    return Pages::allocate(capacity);
  }

  /// Only the last bytes of the pages have been `used`.
  void give_back(Pages pages, std::size_t used) {
    std::unique_lock lock{mutex_};
    if (users_ == 0 || pages.capacity > most_bytes / 4) {
      lock.unlock();
      return sodium_free(pages.start);
    }
    lock.unlock();
    sodium_memzero(pages.start + pages.capacity - used, used);
    lock.lock();
    Pages* place = std::ranges::find(spare_, nullptr, &Pages::start);
    while (place == spare_.end() || bytes_ + pages.capacity > most_bytes) {
      place = spare_.begin() + static_cast<std::ptrdiff_t>(next_to_go_++ % spare_.size());
      sodium_free(remove(*place).start);
    }
    *place = pages;
    bytes_ += pages.capacity;
  }

  void add_user() {
    const std::scoped_lock lock{mutex_};
    ++users_;
  }

  void remove_user() {
    const std::scoped_lock lock{mutex_};
    --users_;
    for (Pages& pages : spare_) { sodium_free(remove(pages).start); }
  }

 private:
  static constexpr std::size_t most_bytes = std::size_t{2} << 20;

  Pages remove(Pages& pages) {
    bytes_ -= pages.capacity;
    return std::exchange(pages, {});
  }

  std::mutex mutex_;
  std::array<Pages, 48> spare_{};
  std::size_t bytes_ = 0;
  std::size_t next_to_go_ = 0;
  unsigned users_ = 0;
};

constinit SmallSecrets small_secrets;
constinit SparePages spare_pages;

}  // namespace

void* allocate_locked(std::size_t bytes) {
  if (bytes <= SmallSecrets::slot_bytes) { return small_secrets.allocate(bytes); }
  const std::size_t used = round_up(bytes, cache_line);
  const Pages pages = spare_pages.take(Pages::capacity_for(used));
  ASAN_POISON_MEMORY_REGION(pages.start, pages.capacity - used);
  return pages.start + pages.capacity - used;
}

void free_locked(void* memory, std::size_t bytes) noexcept {
  if (bytes <= SmallSecrets::slot_bytes) { return small_secrets.free(memory); }
  const std::size_t used = round_up(bytes, cache_line);
  const std::size_t capacity = Pages::capacity_for(used);
  const Pages pages{static_cast<std::uint8_t*>(memory) + used - capacity, capacity};
  ASAN_UNPOISON_MEMORY_REGION(pages.start, capacity);
  spare_pages.give_back(pages, used);
}

LockedPagesReused::LockedPagesReused() { spare_pages.add_user(); }

LockedPagesReused::~LockedPagesReused() { spare_pages.remove_user(); }

}  // namespace mdpc::internal
