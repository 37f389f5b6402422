// The board's keys and its PIN. docs/board-protocol.md, "The key store", defines the bytes.
#pragma once

#include "embedded/service/record.hpp"

namespace mdpc::internal::board {

/// Every change is one new record of the journal, so a power cut leaves the state before it or after it.
/// A member that returns false, or `storage_failed`, has met a failing flash.
///
/// With a PIN, the record holds seeds only encrypted, and this object holds their key only while it is unlocked. To
/// read or store a seed, or to change the PIN, while it is locked is a bug, and stops the program.
class KeyStore {
 public:
  static constexpr std::size_t slots = layout::slots;
  static constexpr std::uint8_t pin_tries = max_pin_tries;

  /// `pin_iterations` is for a PIN that is set from now on. One that is already set has its count in the record.
  KeyStore(Flash& flash, std::uint32_t pin_iterations) : journal_{flash}, pin_iterations_{pin_iterations} {}

  /// Finishes what a power cut interrupted. Unless this succeeds, no key or PIN may be used or changed. It fails, and
  /// leaves the flash alone, if `check` does.
  [[nodiscard]] bool start();

  /// Reads the record anew, and writes nothing. False if it is damaged, or if a later firmware wrote it.
  [[nodiscard]] bool check();
  bool is_damaged() const { return journal_.is_damaged(); }
  /// Replaces a damaged store with an empty one. For any other store it does nothing, and returns `bad_request`.
  Reply wipe_if_damaged();

  KeyLabel slot(std::size_t index) const;
  /// The slot holds a key.
  void read_seed(Bytes seed, std::size_t index) const;
  /// The label's fingerprint must have been computed from the seed.
  [[nodiscard]] bool store(std::size_t index, const KeyLabel& label, ByteView seed);
  [[nodiscard]] bool erase(std::size_t index);

  bool has_pin() const;
  /// The same as `has_pin`, but for a store that release 0.1 wrote and that has not been unlocked since.
  bool is_encrypted() const;
  std::uint8_t tries_left() const;

  /// Whether there is a PIN, and the key in memory is not the one that the record names.
  bool is_locked() const;
  void lock() { key_.forget(); }

  /// Unlocks the store, and encrypts it if it is not encrypted yet. Any reply but `done` leaves it locked: `wrong_pin`,
  /// or one of `set_pin`'s. The last wrong try erases all keys and the PIN.
  Reply try_pin(ByteView pin);

  /// The salt is fresh. `done` leaves the store unlocked, and `self_test_failed` leaves it as it was. After
  /// `storage_failed` it has the old PIN or the new one, and is locked if that is the new one.
  Reply set_pin(ByteView pin, ByteView salt);
  [[nodiscard]] bool remove_pin();

 private:
  ByteView record() const;
  std::uint32_t iterations() const;
  void require_unlocked() const;
  template <typename Edit>
  bool change(Edit edit);
  void apply_pads(Bytes next, const PinKey& key) const;
  void strip_pin(Bytes next) const;
  Reply encrypt_under(ByteView pin, ByteView salt);
  Reply judge_last_try();

  Journal journal_;
  std::uint32_t pin_iterations_;
  PinKey key_;
};

}  // namespace mdpc::internal::board
