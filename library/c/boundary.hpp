// What every function of the C header does at its edge: it checks its arguments, and lets no exception out.
#pragma once

#include "library/internals.hpp"
#include "mdpc/mdpc.h"

namespace mdpc::library {

[[noreturn]] void refuse(const std::string& cause);
[[noreturn]] void refuse_null(const char* name);

/// What an argument points to. `name` is as in the header.
template <typename T>
T& required(T* argument, const char* name) {
  if (argument == nullptr) { refuse_null(name); }
  return *argument;
}

/// It also refuses a size that no object has, as a negative number gives.
internal::ByteView required_bytes(const void* bytes, std::size_t size, const char* name);

/// Refuses a new passphrase that nobody could give to the command, such as one that `fgets` has left its line end on.
void require_one_line(internal::ByteView passphrase);

void refuse_other_flags(std::uint32_t flags, std::uint32_t known);

/// Within a handler: the status for the exception. It gives an error too, even if no memory is left.
mdpc_status status_of_exception(mdpc_error** error) noexcept;

template <typename Handle>
void clear_output(Handle** output) noexcept {
  if (output != nullptr) { *output = nullptr; }
}

/// Whatever the compiler leaves in this frame lies below the one that wipes.
template <typename Action>
[[gnu::noinline]] void in_own_frame(Action& action) {
  action();
}

template <typename Action>
mdpc_status guarded(mdpc_error** error, Action action) noexcept {
  const internal::DeadStackWiper wiper;
  clear_output(error);
  try {
    in_own_frame(action);
    return MDPC_OK;
  } catch (...) { return status_of_exception(error); }
}

/// Gives the caller what `make` returns, or else null.
template <typename Handle, typename Make>
mdpc_status giving(Handle** output, const char* name, mdpc_error** error, Make make) noexcept {
  clear_output(output);
  return guarded(error, [&] {
    Handle*& place = required(output, name);
    place = std::make_unique<Handle>(make()).release();
  });
}

}  // namespace mdpc::library
