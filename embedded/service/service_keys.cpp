// The requests about the PIN and the slots.
#include "embedded/service/service.hpp"

namespace mdpc::internal::board {
namespace {

Reply stored(bool succeeded) { return succeeded ? Reply::done : Reply::storage_failed; }

bool is_pin(ByteView pin) { return pin.size() >= min_pin_bytes && pin.size() <= max_pin_bytes; }

}  // namespace

Reply Service::unlock(FieldReader& in, FieldWriter& out) {
  const ByteView pin = in.rest();
  if (!is_pin(pin) || !store_.has_pin()) { return Reply::bad_request; }
  const Reply reply = store_.try_pin(pin);
  if (reply != Reply::done) { forget_message_key(); }
  out.u8(store_.has_pin() ? store_.tries_left() : 0);
  return reply;
}

Reply Service::set_pin(FieldReader& in, FieldWriter& /*out*/) {
  const ByteView pin = in.rest();
  if (pin.empty()) { return stored(store_.remove_pin()); }
  if (!is_pin(pin)) { return Reply::bad_request; }
  std::array<std::uint8_t, PinKey::salt_bytes> salt{};
  if (!hardware_.random(salt)) { return Reply::random_failed; }
  return store_.set_pin(pin, salt);
}

Reply Service::describe(FieldReader& in, FieldWriter& out) {
  const std::size_t slot = in.u8();
  if (!in.complete() || slot >= KeyStore::slots) { return Reply::bad_request; }
  out.u16(store_.slot(slot).suite_id).bytes(store_.slot(slot).fingerprint);
  return Reply::done;
}

Reply Service::check_new_key(std::size_t slot, bool replace, const Suite* suite) const {
  if (slot >= KeyStore::slots) { return Reply::bad_request; }
  if (suite == nullptr) { return Reply::unknown_suite; }
  return replace || store_.slot(slot).suite_id == 0 ? Reply::done : Reply::slot_occupied;
}

Reply Service::check_stored_key(std::size_t slot) const {
  if (slot >= KeyStore::slots) { return Reply::bad_request; }
  const std::uint16_t id = store_.slot(slot).suite_id;
  if (id == 0) { return Reply::slot_empty; }
  return usable_suite(id) != nullptr ? Reply::done : Reply::unknown_suite;
}

/// Leaves the public key at the start of the transfer buffer.
std::optional<Fingerprint> Service::derive_into_buffer(const Suite& suite, ByteView seed) {
  const Bytes key = buffer().first(suite.kem.sizes().public_key);
  if (!suite.derive_public_key(work_, key, seed)) {
    wipe(key);
    return std::nullopt;
  }
  return suite.fingerprint(key);
}

Reply Service::generate(FieldReader& in, FieldWriter& /*out*/) {
  const std::size_t slot = in.u8();
  const bool replace = in.u8() != 0;
  const Suite* suite = usable_suite(in.u16());
  if (!in.complete()) { return Reply::bad_request; }
  if (const Reply refusal = check_new_key(slot, replace, suite); refusal != Reply::done) { return refusal; }

  Secret<seed_bytes> seed;
  if (!hardware_.random(seed.expose())) { return Reply::random_failed; }
  const std::optional<Fingerprint> fingerprint = derive_into_buffer(*suite, seed.expose());
  if (!fingerprint) { return Reply::bad_key; }
  return stored(store_.store(slot, {suite->id, *fingerprint}, seed.expose()));
}

Reply Service::import(FieldReader& in, FieldWriter& /*out*/) {
  const std::size_t slot = in.u8();
  const bool replace = in.u8() != 0;
  const Suite* suite = usable_suite(in.u16());
  const ByteView claimed = in.bytes(std::tuple_size_v<Fingerprint>);
  const ByteView seed = in.bytes(seed_bytes);
  if (!in.complete()) { return Reply::bad_request; }
  if (const Reply refusal = check_new_key(slot, replace, suite); refusal != Reply::done) { return refusal; }

  const std::optional<Fingerprint> fingerprint = derive_into_buffer(*suite, seed);
  if (!fingerprint || !std::ranges::equal(*fingerprint, claimed)) { return Reply::bad_key; }
  return stored(store_.store(slot, {suite->id, *fingerprint}, seed));
}

Reply Service::public_key(FieldReader& in, FieldWriter& /*out*/) {
  const std::size_t slot = in.u8();
  if (!in.complete()) { return Reply::bad_request; }
  if (const Reply refusal = check_stored_key(slot); refusal != Reply::done) { return refusal; }
  const KeyLabel key = store_.slot(slot);
  Secret<seed_bytes> seed;
  store_.read_seed(seed.expose(), slot);
  if (derive_into_buffer(*usable_suite(key.suite_id), seed.expose()) == key.fingerprint) { return Reply::done; }
  wipe(buffer());  // A result that a fault has spoilt could give the key away.
  return Reply::bad_key;
}

Reply Service::erase(FieldReader& in, FieldWriter& /*out*/) {
  const std::size_t slot = in.u8();
  if (!in.complete() || slot >= KeyStore::slots) { return Reply::bad_request; }
  return store_.slot(slot).suite_id == 0 ? Reply::slot_empty : stored(store_.erase(slot));
}

Reply Service::wipe_store(FieldReader& in, FieldWriter& /*out*/) {
  if (!in.complete()) { return Reply::bad_request; }
  const Reply reply = store_.wipe_if_damaged();
  if (reply != Reply::bad_request) { store_started_ = store_.start(); }
  return reply;
}

}  // namespace mdpc::internal::board
