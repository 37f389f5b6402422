// What the host may ask of a board, and what it answers. docs/board-protocol.md has each request's fields.
#pragma once

#include "core/dem/segments.hpp"
#include "formats/board/frame.hpp"

namespace mdpc::internal::board {

enum class Request : std::uint8_t {
  hello = 0x01,
  goodbye = 0x02,
  put = 0x03,
  get = 0x04,
  self_test = 0x05,
  measure = 0x06,
  unlock = 0x10,
  set_pin = 0x11,
  describe = 0x20,
  generate = 0x21,
  import = 0x22,
  public_key = 0x23,
  erase = 0x24,
  wipe_store = 0x25,
  begin_seal = 0x30,
  seal = 0x31,
  begin_open = 0x32,
  open = 0x33,
};

/// The top bit tells a reply from the echo of a request.
enum class Reply : std::uint8_t {
  done = 0x80,
  working = 0x81,
  other_version = 0x82,
  no_session = 0x83,
  bad_request = 0x84,
  unknown_suite = 0x85,
  self_test_failed = 0x86,
  random_failed = 0x87,
  storage_failed = 0x88,
  locked = 0x89,
  wrong_pin = 0x8A,
  slot_empty = 0x8B,
  slot_occupied = 0x8C,
  bad_key = 0x8D,
  for_nobody = 0x8E,
};

/// What the board's cycle counts are worth.
enum class Platform : std::uint8_t { chip = 0, emulator = 1, virtual_board = 2 };

/// The flags in the reply to `hello`.
using Features = std::uint8_t;
inline constexpr Features passed_self_test = 1;
inline constexpr Features has_pin = 2;
inline constexpr Features has_aes_unit = 4;
inline constexpr Features read_out_protected = 8;
inline constexpr Features store_is_damaged = 16;
inline constexpr Features seeds_are_encrypted = 32;

/// Whatever is too long for a frame goes through a buffer on the board, which holds one segment.
inline constexpr std::size_t transfer_bytes = full_segment_bytes;

/// The host draws these bytes for each session, and starts every payload with them. The board never sends them back.
inline constexpr std::size_t token_bytes = 8;

inline constexpr std::size_t serial_number_bytes = 12;
inline constexpr std::size_t min_pin_bytes = 4;
inline constexpr std::size_t max_pin_bytes = 64;
inline constexpr std::uint8_t max_pin_tries = 8;  ///< Wrong ones in a row. The last erases the keys.

}  // namespace mdpc::internal::board
