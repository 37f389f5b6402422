// One record in flash, replaced atomically whatever the moment of a power cut.
//
// The sectors are rows of cells. A new record goes into two blank cells, under a higher generation and a checksum, and
// only then is the old one overwritten with zeros. So there is always a whole record, a bit that fades does not lose
// it, and no erased key lingers.
#pragma once

#include "embedded/service/hardware.hpp"

namespace mdpc::internal::board {

class Journal {
 public:
  static constexpr std::size_t record_bytes = 624;
  static constexpr std::size_t cell_bytes = 640;  ///< u32(generation) ‖ record ‖ 12 bytes of SHA-256
  static constexpr std::size_t copies = 2;

  /// Finds the newest whole record, and writes nothing.
  explicit Journal(Flash& flash);

  /// Checks the record again, and looks for another copy if it has been damaged since. Otherwise a bit that fades while
  /// the board runs would go into the next record, under a right checksum. It writes nothing.
  void refresh();

  /// The record, where it lies in flash, until the next `replace` or `refresh`. Empty if there is none.
  ByteView record() const;

  /// Whether there is no record, although the flash is not new. A `replace` would destroy what is left.
  bool is_damaged() const { return !current_ && has_been_used_; }

  /// Whether the flash holds anything but the record's two copies. It should then be written again: its last copy may
  /// be weak, and an old secret may be lying about.
  bool needs_repair() const;

  /// `record` must not lie in these sectors. After a failure `record()` is the old one or the new one.
  [[nodiscard]] bool replace(ByteView record);

 private:
  std::size_t cells_per_sector() const { return flash_.sector(0).size() / cell_bytes; }
  ByteView cell(std::size_t index) const;
  void find_record();
  bool is_copy(std::size_t index) const;
  bool is_leftover(std::size_t index) const;
  std::optional<std::size_t> make_room();
  bool program(std::size_t index, ByteView bytes);

  Flash& flash_;
  std::optional<std::size_t> current_;  ///< Cells are counted through both sectors.
  bool has_been_used_ = false;
};

}  // namespace mdpc::internal::board
