// Memory for secrets and plaintext.
#pragma once

#include <algorithm>
#include <vector>

#include "core/kem/suite.hpp"

namespace mdpc::internal {

/// Memory between guard pages, left out of core dumps, kept out of swap as far as the system's limit allows, and wiped
/// when it is freed. It is aligned to a cache line. Small allocations share their pages.
void* allocate_locked(std::size_t bytes);
void free_locked(void* memory, std::size_t bytes) noexcept;

/// While this lives, some of that memory is kept, wiped, for the next allocation. To map and unmap it costs a small
/// file as much as its cryptography does, and stalls the other threads.
class LockedPagesReused {
 public:
  LockedPagesReused();
  LockedPagesReused(const LockedPagesReused&) = delete;
  LockedPagesReused& operator=(const LockedPagesReused&) = delete;
  ~LockedPagesReused();
};

template <typename T>
struct LockedAllocator {
  using value_type = T;

  LockedAllocator() = default;
  template <typename U>
  explicit LockedAllocator(const LockedAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_locked(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) noexcept { free_locked(memory, count * sizeof(T)); }
  bool operator==(const LockedAllocator&) const = default;
};

using SecretBytes = std::vector<std::uint8_t, LockedAllocator<std::uint8_t>>;
using PublicBytes = std::vector<std::uint8_t>;

template <typename Vector>
void append(Vector& out, ByteView bytes) {
  const std::size_t old_size = out.size();
  out.resize(old_size + bytes.size());
  std::ranges::copy(bytes, Bytes{out}.subspan(old_size).begin());
}

/// Compilers and libraries leave copies of secrets in the frames of functions that have returned. When this goes out of
/// scope, it overwrites the stack below the frame that it is in, and the registers, which a signal would write there.
class DeadStackWiper {
 public:
  DeadStackWiper() = default;
  DeadStackWiper(const DeadStackWiper&) = delete;
  DeadStackWiper& operator=(const DeadStackWiper&) = delete;
  [[gnu::noinline, gnu::zero_call_used_regs("all")]] ~DeadStackWiper();
};

/// Keeps the stack below its frame out of swap while it lives, to twice the depth that DeadStackWiper reaches.
class LockedStack {
 public:
  [[gnu::noinline]] LockedStack();
  LockedStack(const LockedStack&) = delete;
  LockedStack& operator=(const LockedStack&) = delete;
  ~LockedStack();

 private:
  const std::uint8_t* bottom_;
};

/// Whether the system's limit lets this process keep so many more bytes out of swap.
bool can_lock_memory(std::size_t bytes);

/// Owns the scratch memory for one suite's operations, and wipes the stack after them.
class SuiteScratch {
 public:
  SuiteScratch(const Kernels& kernels, const Suite& suite) : kernels_{kernels}, memory_(suite.kem.scratch(kernels)) {}

  Workspace workspace() { return {kernels_, memory_}; }

 private:
  const Kernels& kernels_;
  DeadStackWiper wiper_;
  SecretBytes memory_;
};

}  // namespace mdpc::internal
