// What the board's service needs from its surroundings: a chip, or the virtual board.
#pragma once

#include "formats/board/protocol.hpp"

namespace mdpc::internal::board {

/// Two equal sectors of NOR flash. Erasing sets every bit, programming can only clear bits, and a power cut leaves the
/// bits that either was changing in any state.
class Flash {
 public:
  virtual ByteView sector(std::size_t index) const = 0;

  /// Both are false if the flash reports a failure.
  [[nodiscard]] virtual bool erase(std::size_t index) = 0;
  /// Programs four bytes, at a multiple of four. They are erased, or `word` is zero.
  [[nodiscard]] virtual bool program(std::size_t index, std::size_t offset, ByteView word) = 0;

 protected:
  ~Flash() = default;
};

struct Description {
  Platform platform;
  Features features;  ///< has_aes_unit and read_out_protected.
  std::uint32_t cycles_per_second;
  std::array<std::uint8_t, serial_number_bytes> serial_number;
};

class Hardware {
 public:
  virtual Description describe() const = 0;

  /// At most 64 bytes that are fit for keys. False if the generator is faulty.
  [[nodiscard]] virtual bool random(Bytes out) = 0;

  /// A counter that wraps around.
  virtual std::uint32_t cycles() = 0;

 protected:
  ~Hardware() = default;
};

}  // namespace mdpc::internal::board
