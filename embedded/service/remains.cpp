#include "embedded/service/remains.hpp"

#include "core/base/mask.hpp"

namespace mdpc::internal::board {
namespace {

/// Even a record without keys has more bytes that are neither 00 nor FF: its generation, its version and its checksum.
constexpr Word max_stray_bytes = 8;

bool holds_data(ByteView cell) {
  Word mixed = 0;
  for (const std::uint8_t byte : cell) { mixed += ~(Mask::if_zero(byte) | Mask::if_equal(byte, 0xFF)).bits() & 1; }
  return Mask::if_less(max_stray_bytes, mixed).declassify("which cells are in use is public");
}

std::size_t cells_with_data(ByteView sector, std::size_t cell_bytes) {
  std::size_t count = 0;
  for (; sector.size() >= cell_bytes; sector = sector.subspan(cell_bytes)) {
    if (holds_data(sector.first(cell_bytes))) { ++count; }
  }
  return count;
}

/// The journal wipes a cell only after it has written a newer one, and never writes a sector's last bytes.
bool has_wiped_record(ByteView sector, std::size_t cell_bytes) {
  return is_all(sector.first(cell_bytes), 0) && is_all(sector.last(4), 0xFF);
}

}  // namespace

bool is_all(ByteView bytes, std::uint8_t value) {
  Word difference = 0;
  for (const std::uint8_t byte : bytes) { difference |= Word{byte} ^ value; }
  return Mask::if_zero(difference).declassify("which cells are in use is public");
}

// The first change erases sector 0 and writes its first cell. From then on there is a whole record.
bool holds_remains(const Flash& flash, std::size_t cell_bytes) {
  const ByteView first = flash.sector(0);
  const ByteView second = flash.sector(1);
  if (has_wiped_record(first, cell_bytes) || has_wiped_record(second, cell_bytes)) { return true; }
  if (cells_with_data(second, cell_bytes) != 0) { return true; }

  // An erase works on the whole sector at once, so a cut may leave noise all over it. A record fills only two cells.
  const std::size_t used = cells_with_data(first, cell_bytes);
  const bool erase_was_cut = 2 * used * cell_bytes > first.size();
  const bool write_was_cut = is_all(first.subspan(cell_bytes), 0xFF);
  return used != 0 && !erase_was_cut && !write_was_cut;
}

}  // namespace mdpc::internal::board
