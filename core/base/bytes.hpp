// Views of bytes, and the big-endian integers that every format uses.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace mdpc::internal {

using Bytes = std::span<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// The bytes of a text, without a terminator.
inline ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// The memory that holds some integers.
template <typename T>
Bytes storage_of(std::span<T> values) {
  return {reinterpret_cast<std::uint8_t*>(values.data()), values.size_bytes()};
}

/// The low N bytes of `value`, most significant first.
template <std::size_t N>
constexpr std::array<std::uint8_t, N> big_endian(std::uint64_t value) {
  std::array<std::uint8_t, N> bytes{};
  for (std::size_t i = N; i-- > 0; value >>= 8) { bytes[i] = static_cast<std::uint8_t>(value); }
  return bytes;
}

/// The big-endian integer in the first sizeof(T) bytes.
template <typename T>
constexpr T read_big_endian(ByteView bytes) {
  T value = 0;
  for (const std::uint8_t byte : bytes.first(sizeof(T))) { value = static_cast<T>((value << 8) | byte); }
  return value;
}

/// A wrong size is the caller's bug, and might go unseen: with half the coins, m would also be X25519's secret.
inline void require_size(ByteView bytes, std::size_t size) {
  if (bytes.size() != size) { __builtin_trap(); }
}

constexpr std::size_t round_up(std::size_t n, std::size_t multiple) { return (n + multiple - 1) / multiple * multiple; }

}  // namespace mdpc::internal
