#include "embedded/service/key_store.hpp"

#include "core/platform/platform.hpp"
#include "formats/board/fields.hpp"

namespace mdpc::internal::board {
namespace {

constexpr std::array<std::uint8_t, Journal::record_bytes> empty_record{layout::plain_version};

/// Release 0.1's verifier. It goes only into a record that already has one, and whose seeds are in the clear.
void write_plain_verifier(Bytes verifier, ByteView salt, ByteView pin) {
  platform::hash(platform::Hash::sha256, verifier, {bytes_of("mdpc/v1/pin"), salt, pin});
}

}  // namespace

ByteView KeyStore::record() const { return journal_.record().empty() ? empty_record : journal_.record(); }

template <typename Edit>
bool KeyStore::change(Edit edit) {
  Secret<Journal::record_bytes> copy;
  std::ranges::copy(record(), copy.expose().begin());
  edit(Bytes{copy.expose()});
  return journal_.replace(copy.expose());
}

bool KeyStore::check() {
  journal_.refresh();
  if (is_encrypted()) { return has_pin() && iterations() >= 1 && iterations() <= PinKey::max_iterations; }
  return !is_damaged() && layout::version.in(record())[0] == layout::plain_version;
}

bool KeyStore::start() {
  if (!check()) { return false; }
  if (journal_.needs_repair() && !change([](Bytes /*record*/) {})) { return false; }
  return tries_left() == pin_tries || judge_last_try() != Reply::storage_failed;
}

Reply KeyStore::wipe_if_damaged() {
  journal_.refresh();
  if (!is_damaged()) { return Reply::bad_request; }
  lock();
  return journal_.replace(empty_record) ? Reply::done : Reply::storage_failed;
}

KeyLabel KeyStore::slot(std::size_t index) const {
  FieldReader reader{layout::slot(index).in(record())};
  KeyLabel label{reader.u16(), {}};
  std::ranges::copy(reader.bytes(label.fingerprint.size()), label.fingerprint.begin());
  return label;
}

void KeyStore::read_seed(Bytes seed, std::size_t index) const {
  require_unlocked();
  require_size(seed, seed_bytes);
  std::ranges::copy(layout::seed(index).in(record()), seed.begin());
  if (is_encrypted()) { key_.apply_pad(seed, index, slot(index)); }
}

bool KeyStore::store(std::size_t index, const KeyLabel& label, ByteView seed) {
  require_unlocked();
  return change([&](Bytes next) {
    FieldWriter{layout::slot(index).in(next)}.u16(label.suite_id).bytes(label.fingerprint).bytes(seed);
    if (is_encrypted()) { key_.apply_pad(layout::seed(index).in(next), index, label); }
  });
}

bool KeyStore::erase(std::size_t index) {
  return change([&](Bytes next) { wipe(layout::slot(index).in(next)); });
}

bool KeyStore::has_pin() const { return layout::pin_is_set.in(record())[0] != 0; }

bool KeyStore::is_encrypted() const { return layout::version.in(record())[0] == layout::encrypted_version; }

std::uint32_t KeyStore::iterations() const { return read_big_endian<std::uint32_t>(layout::iterations.in(record())); }

std::uint8_t KeyStore::tries_left() const {
  return static_cast<std::uint8_t>(pin_tries - std::min(layout::tries_used.in(record())[0], pin_tries));
}

// No flag says that the store is unlocked, so none can outlive a change that failed half-way, or a fault in the key.
bool KeyStore::is_locked() const {
  return has_pin() && !key_.has_verifier(layout::verifier.in(record())).declassify("the host is told of a lock");
}

void KeyStore::require_unlocked() const {
  if (is_locked()) { __builtin_trap(); }
}

void KeyStore::apply_pads(Bytes next, const PinKey& key) const {
  for (std::size_t i = 0; i < slots; ++i) {
    if (slot(i).suite_id != 0) { key.apply_pad(layout::seed(i).in(next), i, slot(i)); }
  }
}

/// Leaves `next` with the record's keys in the clear, and no PIN.
void KeyStore::strip_pin(Bytes next) const {
  std::ranges::copy(empty_record, next.begin());
  std::ranges::copy(layout::all_slots.in(record()), layout::all_slots.in(next).begin());
  if (is_encrypted()) { apply_pads(next, key_); }
}

Reply KeyStore::encrypt_under(ByteView pin, ByteView salt) {
  // A fault in this half second would put the seeds under a key that no PIN gives. So it is made twice.
  PinKey fresh;
  Secret<PinKey::verifier_bytes> verifier;
  fresh.derive(pin, salt, pin_iterations_);
  fresh.write_verifier(verifier.expose());
  fresh.derive(pin, salt, pin_iterations_);
  if (!fresh.has_verifier(verifier.expose()).declassify("a fault is reported")) { return Reply::self_test_failed; }

  const bool written = change([&](Bytes next) {
    strip_pin(next);
    apply_pads(next, fresh);
    layout::version.in(next)[0] = layout::encrypted_version;
    layout::pin_is_set.in(next)[0] = 1;
    std::ranges::copy(salt, layout::salt.in(next).begin());
    std::ranges::copy(verifier.expose(), layout::verifier.in(next).begin());
    FieldWriter{layout::iterations.in(next)}.u32(pin_iterations_);
  });
  if (!written) { return Reply::storage_failed; }
  key_.take(fresh);
  return Reply::done;
}

Reply KeyStore::set_pin(ByteView pin, ByteView salt) {
  require_unlocked();
  return encrypt_under(pin, salt);
}

bool KeyStore::remove_pin() {
  require_unlocked();
  const bool written = change([&](Bytes next) { strip_pin(next); });
  if (!has_pin()) { key_.forget(); }
  return written;
}

// The try is written down with its count before anything is compared, so cutting the power cannot undo a wrong one.
// And because its verifier is written too, a restart can still tell a right one: a cut never costs the owner the keys.
// The slow hash has to come before the count, but it reads only the salt, so a cut there teaches nothing.
Reply KeyStore::try_pin(ByteView pin) {
  lock();
  if (tries_left() == 0) {  // A failing flash has kept the last try from being acted on.
    if (!start()) { return Reply::storage_failed; }
    if (!has_pin()) { return Reply::wrong_pin; }
  }

  PinKey tried;
  const bool counted = change([&](Bytes next) {
    ++layout::tries_used.in(next)[0];
    if (is_encrypted()) {
      tried.derive(pin, layout::salt.in(record()), iterations());
      tried.write_verifier(layout::last_try.in(next));
    } else {
      write_plain_verifier(layout::last_try.in(next), layout::salt.in(record()), pin);
    }
  });
  const Reply verdict = counted ? judge_last_try() : Reply::storage_failed;
  if (verdict != Reply::done) { return verdict; }

  // Release 0.1's salt is random, and has never made a key. Keeping it means that no faulty generator can stop this.
  if (!is_encrypted()) { return encrypt_under(pin, layout::salt.in(record())); }
  key_.take(tried);
  return Reply::done;
}

Reply KeyStore::judge_last_try() {
  const Mask is_right = Mask::if_same(layout::last_try.in(record()), layout::verifier.in(record()));
  if (is_right.declassify("the try has been counted")) {
    const bool forgiven = change([](Bytes next) {
      layout::tries_used.in(next)[0] = 0;
      wipe(layout::last_try.in(next));
    });
    return forgiven ? Reply::done : Reply::storage_failed;
  }
  if (tries_left() == 0 && !journal_.replace(empty_record)) { return Reply::storage_failed; }
  return Reply::wrong_pin;
}

}  // namespace mdpc::internal::board
