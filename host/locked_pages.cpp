// The allocator that memory.hpp declares.
#include <pthread.h>
#include <sodium.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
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
static_assert(cache_line % Workspace::alignment == 0);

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

  /// An allocation takes the end of its pages, next to the guard. The line before it holds this description of them.
  std::uint8_t* lend(std::size_t used) const {
    std::uint8_t* const memory = start + capacity - used;
    ASAN_UNPOISON_MEMORY_REGION(start, capacity);
    std::memcpy(memory - cache_line, this, sizeof *this);
    ASAN_POISON_MEMORY_REGION(start, capacity - used);
    return memory;
  }

  static Pages of(const std::uint8_t* memory, std::size_t used) {
    Pages pages;
    ASAN_UNPOISON_MEMORY_REGION(memory - cache_line, cache_line);
    std::memcpy(&pages, memory - cache_line, sizeof pages);
    if (pages.start + pages.capacity != memory + used) { std::abort(); }  // It was overwritten.
    return pages;
  }

  /// libsodium keeps quiet if it meets the limit. And spare pages may have lost their lock: to others, or in a fork.
  bool lock() {
    const pid_t process = getpid();
    if (locked_in != process) { locked_in = lock_pages(start, capacity) ? process : 0; }
    return locked_in != 0;
  }

  void free() const {
    ASAN_UNPOISON_MEMORY_REGION(start, capacity);
    sodium_free(start);
  }

  std::uint8_t* start = nullptr;
  std::size_t capacity = 0;
  pid_t locked_in = 0;  ///< The process in which they are known to be locked, if any.
};

/// Pages of their own cost a dozen system calls, which for keys and other short secrets adds up to a tenth of the time
/// that a small file takes. So those share pages, which are kept until the process ends.
class SmallSecrets {
 public:
  static constexpr std::size_t slot_bytes = 256;

  void* allocate([[maybe_unused]] std::size_t bytes) {
    const std::scoped_lock lock{mutex_};
    if (std::exchange(has_lost_locks_, false)) {
      for (Block* block = last_block_; block != nullptr; block = block->previous) { lock_pages(block, sizeof *block); }
    }
    if (first_free_ == nullptr) { add_block(); }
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

  std::mutex& mutex() { return mutex_; }

  /// For the child of a fork. Its next allocation locks all the slots again, with the keys that it has inherited.
  void note_lost_locks() { has_lost_locks_ = true; }

 private:
  struct alignas(cache_line) Block {
    std::array<std::array<std::uint8_t, slot_bytes>, 31> slots;
    Block* previous;
  };

  void add_block() {
    Pages pages = Pages::allocate(sizeof(Block));
    pages.lock();
    last_block_ = new (pages.start) Block{{}, last_block_};
    for (auto& slot : last_block_->slots) { put(slot.data()); }
  }

  void put(std::uint8_t* slot) {
    std::memcpy(slot, static_cast<const void*>(&first_free_), sizeof first_free_);
    first_free_ = slot;
  }

  std::mutex mutex_;
  std::uint8_t* first_free_ = nullptr;  ///< Each free slot starts with the address of the next.
  Block* last_block_ = nullptr;
  bool has_lost_locks_ = false;
};

/// Wiped pages that wait for their next use.
class SparePages {
 public:
  /// The smallest that will do, if there are any. It never gives far more than is asked for, which might stay in use.
  Pages take(std::size_t capacity) {
    const std::scoped_lock lock{mutex_};
    const auto excess = [&](const Pages& spare) { return spare.capacity - capacity; };  // Too small wraps round.
    Pages* const best = std::ranges::min_element(spare_, {}, excess);
    return best->capacity >= capacity && excess(*best) <= 4 * capacity ? remove(best) : Pages{};
  }

  /// Only the last bytes of the pages have been `used`.
  void give_back(Pages pages, std::size_t used) {
    if (pages.capacity > most_bytes / 4) { return pages.free(); }
    sodium_memzero(pages.start + pages.capacity - used, used);
    ASAN_POISON_MEMORY_REGION(pages.start, pages.capacity);
    const std::scoped_lock lock{mutex_};
    while (count_ == spare_.size() || bytes_ + pages.capacity > most_bytes) {
      remove(spare_.begin() + static_cast<std::ptrdiff_t>(count_ - 1)).free();
    }
    std::ranges::rotate(spare_, spare_.end() - 1);
    spare_.front() = pages;
    bytes_ += pages.capacity;
    ++count_;
  }

  /// They hold no secret, and so need not count against the system's limit. False if none did.
  bool unlock() {
    const std::scoped_lock lock{mutex_};
    bool has_freed_some = false;
    for (Pages& spare : spare_) {
      if (std::exchange(spare.locked_in, 0) == 0) { continue; }
      munlock(spare.start, spare.capacity);
      has_freed_some = true;
    }
    return has_freed_some;
  }

  std::mutex& mutex() { return mutex_; }

 private:
  static constexpr std::size_t most_bytes = std::size_t{2} << 20;

  using List = std::array<Pages, 48>;

  Pages remove(List::iterator spare) {
    const Pages pages = *spare;
    *std::shift_left(spare, spare_.end(), 1) = {};
    bytes_ -= pages.capacity;
    --count_;
    return pages;
  }

  std::mutex mutex_;
  List spare_{};  ///< The first count_ are in use, the newest first.
  std::size_t count_ = 0;
  std::size_t bytes_ = 0;
};

constinit SmallSecrets small_secrets;
constinit SparePages spare_pages;

/// A program that uses the library may fork while another of its threads allocates. The child must not inherit a mutex
/// that nobody will release.
[[gnu::constructor]] void prepare_for_forks() {
  const auto before = [] {
    small_secrets.mutex().lock();  // In the order in which an allocation takes them.
    spare_pages.mutex().lock();
  };
  static constexpr auto after = [] {
    spare_pages.mutex().unlock();
    small_secrets.mutex().unlock();
  };
  pthread_atfork(before, after, [] {
    small_secrets.note_lost_locks();
    after();
  });
}

}  // namespace

bool lock_pages(const void* memory, std::size_t bytes) noexcept {
  return mlock(memory, bytes) == 0 || (spare_pages.unlock() && mlock(memory, bytes) == 0);
}

void* allocate_locked(std::size_t bytes) {
  if (bytes <= SmallSecrets::slot_bytes) { return small_secrets.allocate(bytes); }
  const std::size_t used = round_up(bytes, cache_line);
  const std::size_t capacity = Pages::capacity_for(used + cache_line);
  Pages pages = spare_pages.take(capacity);
  if (pages.capacity > capacity && !pages.lock()) { std::exchange(pages, {}).free(); }  // Fewer may fit the limit.
  if (pages.start == nullptr) { pages = Pages::allocate(capacity); }
  pages.lock();
  return pages.lend(used);
}

void free_locked(void* memory, std::size_t bytes) noexcept {
  if (bytes <= SmallSecrets::slot_bytes) { return small_secrets.free(memory); }
  const std::size_t used = round_up(bytes, cache_line);
  spare_pages.give_back(Pages::of(static_cast<std::uint8_t*>(memory), used), used);
}

}  // namespace mdpc::internal
