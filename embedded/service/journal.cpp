#include "embedded/service/journal.hpp"

#include "core/platform/platform.hpp"
#include "embedded/service/remains.hpp"
#include "formats/board/fields.hpp"

namespace mdpc::internal::board {
namespace {

constexpr std::size_t generation_bytes = 4;
constexpr std::size_t checked_bytes = generation_bytes + Journal::record_bytes;
using Checksum = std::array<std::uint8_t, Journal::cell_bytes - checked_bytes>;

constexpr std::array<std::uint8_t, Journal::cell_bytes> zeros{};

Checksum checksum_of(ByteView cell) {
  Checksum checksum{};
  platform::hash(platform::Hash::sha256, checksum, {bytes_of("mdpc/v1/journal"), cell.first(checked_bytes)});
  return checksum;
}

bool is_in_use(ByteView cell) { return !is_all(cell, 0xFF) && !is_all(cell, 0); }

bool is_whole(ByteView cell) {
  return is_in_use(cell) &&
         Mask::if_same<ByteView>(checksum_of(cell), cell.subspan(checked_bytes)).declassify("damage is public");
}

/// 32 bits outlast the flash, which wears out after a few million records.
std::uint32_t generation_of(ByteView cell) { return read_big_endian<std::uint32_t>(cell); }

}  // namespace

Journal::Journal(Flash& flash) : flash_{flash} {
  find_record();
  has_been_used_ = !current_ && holds_remains(flash_, cell_bytes);
}

void Journal::refresh() {
  if (current_ ? is_whole(cell(*current_)) : !has_been_used_) { return; }
  has_been_used_ = true;
  find_record();
}

void Journal::find_record() {
  current_.reset();
  for (std::size_t i = 0; i < 2 * cells_per_sector(); ++i) {
    if (is_whole(cell(i)) && (!current_ || generation_of(cell(i)) >= generation_of(cell(*current_)))) { current_ = i; }
  }
}

ByteView Journal::cell(std::size_t index) const {
  return flash_.sector(index / cells_per_sector()).subspan(index % cells_per_sector() * cell_bytes, cell_bytes);
}

ByteView Journal::record() const {
  return current_ ? cell(*current_).subspan(generation_bytes, record_bytes) : ByteView{};
}

bool Journal::is_copy(std::size_t index) const {
  return current_ && Mask::if_same(cell(index), cell(*current_)).declassify("damage is public");
}

bool Journal::is_leftover(std::size_t index) const { return is_in_use(cell(index)) && !is_copy(index); }

bool Journal::needs_repair() const {
  if (!current_) { return false; }
  std::size_t found = 0;
  for (std::size_t i = 0; i < 2 * cells_per_sector(); ++i) {
    if (is_leftover(i)) { return true; }
    if (is_copy(i)) { ++found; }
  }
  return found != copies;
}

/// The next run of blank cells in the record's sector, or else the start of the other. That is erased even if it looks
/// blank, because an erase that was cut short can look so.
std::optional<std::size_t> Journal::make_room() {
  const std::size_t per_sector = cells_per_sector();
  std::size_t blank = 0;
  for (std::size_t i = current_.value_or(0) + 1; current_ && i % per_sector != 0; ++i) {
    blank = is_all(cell(i), 0xFF) ? blank + 1 : 0;
    if (blank == copies) { return i + 1 - copies; }
  }
  const std::size_t other = current_ && *current_ < per_sector ? 1 : 0;
  if (!flash_.erase(other) || !is_all(flash_.sector(other).first(copies * cell_bytes), 0xFF)) { return std::nullopt; }
  return other * per_sector;
}

bool Journal::program(std::size_t index, ByteView bytes) {
  const std::size_t start = index % cells_per_sector() * cell_bytes;
  for (std::size_t at = 0; at < cell_bytes; at += 4) {
    if (!flash_.program(index / cells_per_sector(), start + at, bytes.subspan(at, 4))) { return false; }
  }
  return Mask::if_same(cell(index), bytes).declassify("a failing flash is reported");
}

bool Journal::replace(ByteView record) {
  Secret<cell_bytes> fresh;
  FieldWriter writer{fresh.expose()};
  writer.u32(current_ ? generation_of(cell(*current_)) + 1 : 1).bytes(record);
  writer.bytes(checksum_of(fresh.expose()));

  const std::optional<std::size_t> target = make_room();
  if (!target) { return false; }
  for (std::size_t i = *target; i < *target + copies; ++i) {
    const bool written = program(i, fresh.expose());
    if (is_whole(cell(i))) { current_ = i; }  // Whatever was reported, this is what a restart would find.
    if (!written) { return false; }
  }

  bool cleaned = true;
  for (std::size_t i = 0; i < 2 * cells_per_sector(); ++i) {
    if (is_leftover(i) && !program(i, zeros)) { cleaned = false; }
  }
  return cleaned;
}

}  // namespace mdpc::internal::board
