#include "host/memory.hpp"

#include <sodium.h>
#include <sys/mman.h>

#include <bit>
#include <mutex>
#include <new>

#include "host/primitives.hpp"

// Under AddressSanitizer these show it where each small secret ends. Otherwise they do nothing.
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, bytes)
#define ASAN_UNPOISON_MEMORY_REGION(memory, bytes)
#endif

namespace mdpc::internal {

namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t wiped_stack_bytes = 16 * 1024;  // tests/residue/ notices if secrets lie any deeper.
constexpr std::size_t locked_stack_bytes = 2 * wiped_stack_bytes;

void* allocate_pages(std::size_t bytes) {
  platform::start_sodium();
  void* memory =
      sodium_malloc(round_up(bytes, cache_line));  // It ends at a page boundary, so its size sets its alignment.
  if (memory == nullptr) { throw std::bad_alloc{}; }
  return memory;
}

/// Pages of their own cost a dozen system calls, which for keys and other short secrets adds up to a tenth of the time
/// that a small file takes. So those share one allocation, for as long as it has a slot free.
class SmallSecrets {
 public:
  static constexpr std::size_t slot_bytes = 256;

  void* allocate([[maybe_unused]] std::size_t bytes) {
    const std::scoped_lock lock{mutex_};
    const auto slot = static_cast<std::size_t>(std::countr_one(taken_));
    if (slot == slots) { return nullptr; }
    if (memory_ == nullptr) { memory_ = static_cast<std::uint8_t*>(allocate_pages(slots * slot_bytes)); }
    taken_ |= std::uint32_t{1} << slot;
    std::uint8_t* const memory = memory_ + slot * slot_bytes;
    ASAN_POISON_MEMORY_REGION(memory + bytes, slot_bytes - bytes);
    return memory;
  }

  /// False if the memory is not from here.
  bool free(void* memory) {
    const std::scoped_lock lock{mutex_};
    for (std::size_t slot = 0; memory_ != nullptr && slot < slots; ++slot) {
      if (memory != memory_ + slot * slot_bytes) { continue; }
      ASAN_UNPOISON_MEMORY_REGION(memory, slot_bytes);
      sodium_memzero(memory, slot_bytes);
      taken_ &= ~(std::uint32_t{1} << slot);
      return true;
    }
    return false;
  }

 private:
  static constexpr std::size_t slots = 32;

  std::mutex mutex_;
  std::uint8_t* memory_ = nullptr;  ///< Kept until the process ends.
  std::uint32_t taken_ = 0;
};

constinit SmallSecrets small_secrets;

#ifdef __x86_64__
/// The C library's memcpy prefers the 16 registers that AVX-512 adds, whatever flags we are compiled with. Writing to
/// the low part of one clears it whole.
[[gnu::target("avx512f,avx512vl")]] void wipe_avx512_registers() {
  asm volatile(
      ".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
      "vpxord %%xmm\\n, %%xmm\\n, %%xmm\\n\n"
      ".endr" ::
          : "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25", "xmm26", "xmm27",
            "xmm28", "xmm29", "xmm30", "xmm31");
}
#endif

}  // namespace

void* allocate_locked(std::size_t bytes) {
  void* const slot = bytes <= SmallSecrets::slot_bytes ? small_secrets.allocate(bytes) : nullptr;
  return slot != nullptr ? slot : allocate_pages(bytes);
}

void free_locked(void* memory) noexcept {
  if (!small_secrets.free(memory)) { sodium_free(memory); }
}

DeadStackWiper::~DeadStackWiper() {
  std::array<std::uint8_t, wiped_stack_bytes> dead;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vl")) { wipe_avx512_registers(); }
#endif
  sodium_memzero(dead.data(), dead.size());
}

LockedStack::LockedStack()
    : bottom_{static_cast<const std::uint8_t*>(__builtin_frame_address(0)) - locked_stack_bytes} {
  mlock(bottom_, locked_stack_bytes);
}

LockedStack::~LockedStack() { munlock(bottom_, locked_stack_bytes); }

bool can_lock_memory(std::size_t bytes) {
  PublicBytes trial(bytes);
  return mlock(trial.data(), bytes) == 0 && munlock(trial.data(), bytes) == 0;
}

}  // namespace mdpc::internal
