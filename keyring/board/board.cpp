#include "keyring/board/board.hpp"

#include "core/kem/catalogue.hpp"
#include "formats/keys/key_recipient.hpp"
#include "formats/message/message.hpp"
#include "host/text.hpp"

namespace mdpc::internal {
namespace {

using board::FieldReader;
using board::Reply;
using board::Request;

constexpr const char* not_understood = "the board's reply makes no sense; flash this release's firmware";

std::string explain(Reply refusal) {
  switch (refusal) {
    case Reply::no_session: return "the board was restarted, or another program spoke to it; try again";
    case Reply::unknown_suite: return "the board's firmware lacks that suite";
    case Reply::self_test_failed: return "the board failed its self-test, and does no cryptography; restart it";
    case Reply::random_failed: return "the board's random number generator is faulty; restart it";
    case Reply::storage_failed:
      return "the board cannot use its key store: its supply is low, its flash is worn out, or a later firmware wrote "
             "it";
    case Reply::slot_empty: return "that slot is empty";
    case Reply::slot_occupied: return "that slot already holds a key";
    case Reply::bad_key: return "the board finds that the key does not match its fingerprint";
    default: return "the board refused the request; flash this release's firmware";
  }
}

std::string explain_wrong_pin(unsigned tries_left) {
  if (tries_left == 0) { return "wrong PIN, for the last time: the board has erased its keys"; }
  return fmt::format("wrong PIN; {} {} left before the board erases its keys", tries_left,
                     tries_left == 1 ? "try is" : "tries are");
}

}  // namespace

std::string BoardInfo::platform_name() const {
  if (platform == board::Platform::chip) { return "STM32F4"; }
  return platform == board::Platform::emulator ? "STM32F4 in an emulator" : "virtual board";
}

Board::Board(std::unique_ptr<SerialLine> line, Prompter& prompter, AskPin ask_pin)
    : link_{std::move(line), prompter}, ask_pin_{std::move(ask_pin)} {
  const SecretBytes reply = accept(link_.ask(Request::hello, {}));
  FieldReader in{reply};
  info_ = {static_cast<board::Platform>(in.u8()), in.u8(), in.u8(), in.u8(), in.u32(), {}, {}};
  append(info_.serial_number, in.bytes(board::serial_number_bytes));
  info_.firmware_version = printable(text_of(in.bytes(in.u8())));
  require_understood(in);
}

// The board would otherwise stay unlocked until the next hello. If it cannot be told, nothing more can be done.
Board::~Board() {
  try {
    link_.ask(Request::goodbye, {}, Link::Seconds{1});
  } catch (...) {}  // NOLINT(bugprone-empty-catch)
}

std::string Board::summary() const {
  return fmt::format("{}: {}, firmware {}", name(), info_.platform_name(), info_.firmware_version);
}

SecretBytes Board::accept(Link::Answer answer) const {
  if (answer.reply == Reply::storage_failed) { require_undamaged_store(); }
  if (answer.reply != Reply::done) { throw failure(explain(answer.reply)); }
  return std::move(answer.payload);
}

SecretBytes Board::call(Request request, const board::FieldWriter& fields) {
  return accept(link_.ask(request, fields.written()));
}

/// A later firmware may add fields at the end.
void Board::require_understood(const FieldReader& reply) const {
  if (reply.overrun()) { throw failure(not_understood); }
}

void Board::put(ByteView bytes) {
  constexpr std::size_t chunk = board::max_payload_bytes - board::token_bytes - 2;
  for (std::size_t at = 0; at < bytes.size(); at += chunk) {
    call(Request::put, Fields{}.out.u16(at).bytes(bytes.subspan(at, std::min(chunk, bytes.size() - at))));
  }
}

void Board::get(Bytes out) {
  for (std::size_t at = 0; at < out.size(); at += board::max_payload_bytes) {
    const std::size_t count = std::min(board::max_payload_bytes, out.size() - at);
    const SecretBytes chunk = call(Request::get, Fields{}.out.u16(at).u16(count));
    if (chunk.size() != count) { throw failure(not_understood); }
    std::ranges::copy(chunk, out.subspan(at).begin());
  }
}

void Board::self_test() { call(Request::self_test, Fields{}.out); }

std::array<std::uint32_t, 5> Board::measure(const Suite& suite) {
  const SecretBytes reply = call(Request::measure, Fields{}.out.u16(suite.id));
  FieldReader in{reply};
  const std::array cycles{in.u32(), in.u32(), in.u32(), in.u32(), in.u32()};
  require_understood(in);
  return cycles;
}

void Board::require_undamaged_store() const {
  if (!info_.has(board::store_is_damaged)) { return; }
  throw Error{Reason::damaged_key_store,
              "the board's key store is damaged, or another program has written over it, and no key can be read",
              name()};
}

// The flag goes first, so that a failure of the flash is not blamed on the damage.
void Board::wipe_store() {
  info_.features &= static_cast<board::Features>(~board::store_is_damaged);
  call(Request::wipe_store, Fields{}.out);
}

SecretBytes Board::send_pin() {
  RecalledSecret recalled = ask_pin_(*this);
  const SecretBytes& pin = recalled.text;
  if (pin.size() < board::min_pin_bytes || pin.size() > board::max_pin_bytes) {
    throw Error{Reason::wrong_pin, "wrong PIN: one has 4 to 64 bytes. This try was not counted", name()}.with_remark(
        recalled.doubts());
  }
  Link::Answer answer = link_.ask(Request::unlock, pin);
  if (answer.reply == Reply::wrong_pin) {
    throw Error{Reason::wrong_pin, explain_wrong_pin(FieldReader{answer.payload}.u8()), name()}.with_remark(
        recalled.doubts());
  }
  accept(std::move(answer));
  return std::move(recalled.text);
}

SecretBytes Board::unlock_and_keep_pin() {
  require_undamaged_store();
  SecretBytes pin = info_.has(board::has_pin) ? unlocking_.guard([&] { return send_pin(); }) : SecretBytes{};
  unlocked_ = true;
  return pin;
}

void Board::unlock() {
  if (!unlocked_) { unlock_and_keep_pin(); }
}

void Board::require_spare_tries(std::string_view source) const {
  constexpr unsigned reserved_tries = 3;
  if (info_.pin_tries_left > reserved_tries) { return; }
  throw Error{Reason::pin_needed, fmt::format("it has too few tries left to take its PIN from {}", source), name()};
}

void Board::set_pin(ByteView pin) {
  unlock();
  call(Request::set_pin, Fields{}.out.bytes(pin));
}

std::optional<SlotInfo> Board::describe(unsigned slot) {
  if (slot >= info_.slots) {
    throw Error{Reason::usage, fmt::format("the board has slots 0 to {}", info_.slots - 1), name()};
  }
  const SecretBytes reply = call(Request::describe, Fields{}.out.u8(slot));
  FieldReader in{reply};
  SlotInfo key{slot, in.u16(), {}};
  std::ranges::copy(in.bytes(key.fingerprint.size()), key.fingerprint.begin());
  require_understood(in);
  return key.suite_id != 0 ? std::optional{key} : std::nullopt;
}

SlotInfo Board::describe_key(unsigned slot) {
  if (const std::optional<SlotInfo> key = describe(slot)) { return *key; }
  throw Error{Reason::empty_slot, fmt::format("slot {} is empty", slot), name()};
}

std::vector<SlotInfo> Board::keys() {
  std::vector<SlotInfo> found;
  for (unsigned slot = 0; slot < info_.slots; ++slot) {
    if (const std::optional<SlotInfo> key = describe(slot)) { found.push_back(*key); }
  }
  return found;
}

std::vector<SlotInfo> Board::keys_in(std::optional<unsigned> slot) {
  std::vector<SlotInfo> found = slot ? std::vector{describe_key(*slot)} : keys();
  if (found.empty()) { throw Error{Reason::no_match, "the board holds no key", name()}; }
  return found;
}

/// From the transfer buffer. A key that differed from the stored one would lose all that is encrypted to it.
PublicKey Board::fetch_public_key(unsigned slot) {
  const SlotInfo stored = describe_key(slot);
  const Suite* suite = find_suite(stored.suite_id);
  if (suite == nullptr) { throw failure("its key is for " + suite_name(stored.suite_id) + "; upgrade mdpc"); }
  PublicKey key{suite, PublicBytes(suite->kem.sizes().public_key)};
  get(key.bytes);
  if (!suite->is_public_key(key.bytes) || key.fingerprint() != stored.fingerprint) { throw failure(not_understood); }
  return key;
}

PublicKey Board::generate(unsigned slot, const Suite& suite, bool replace) {
  unlock();
  call(Request::generate, Fields{}.out.u8(slot).u8(replace ? 1 : 0).u16(suite.id));
  return fetch_public_key(slot);
}

void Board::import(unsigned slot, const SecretKey& key, bool replace) {
  unlock();
  call(Request::import, Fields{}
                            .out.u8(slot)
                            .u8(replace ? 1 : 0)
                            .u16(for_encryption(*key.suite).id)
                            .bytes(key.fingerprint)
                            .bytes(key.seed));
}

PublicKey Board::public_key(unsigned slot) {
  describe_key(slot);
  unlock();
  call(Request::public_key, Fields{}.out.u8(slot));
  return fetch_public_key(slot);
}

void Board::erase(unsigned slot) {
  unlock();
  call(Request::erase, Fields{}.out.u8(slot));
}

PublicBytes Board::begin_seal(Context context, const PublicKey& key) {
  put(key.bytes);
  Link::Answer answer =
      link_.ask(Request::begin_seal, Fields{}.out.u8(static_cast<std::uint8_t>(context)).u16(key.suite->id).written());
  if (answer.reply == Reply::bad_key) { throw unsafe_public_key(key); }
  accept(std::move(answer));
  PublicBytes encapsulation(for_encryption(*key.suite).kem.sizes().encapsulation);
  get(encapsulation);
  return encapsulation;
}

void Board::seal(std::uint64_t index, Bytes segment, std::size_t piece_bytes) {
  put(segment.first(piece_bytes));
  call(Request::seal, Fields{}.out.u64(index).u16(piece_bytes));
  get(segment);
}

bool Board::begin_open(Context context, unsigned slot, ByteView encapsulation) {
  unlock();
  put(encapsulation);
  Link::Answer answer =
      link_.ask(Request::begin_open, Fields{}.out.u8(static_cast<std::uint8_t>(context)).u8(slot).written());
  if (answer.reply == Reply::for_nobody) { return false; }
  accept(std::move(answer));
  return true;
}

Opened Board::open(std::uint64_t index, Bytes segment) {
  put(segment);
  const SecretBytes reply = call(Request::open, Fields{}.out.u64(index).u16(segment.size()));
  FieldReader in{reply};
  const Opened opened{static_cast<Verdict>(in.u8()), in.u16()};
  require_understood(in);
  if (opened.verdict != Verdict::intact) {
    wipe(segment);
    return {opened.verdict == Verdict::wrong_padding ? Verdict::wrong_padding : Verdict::wrong_tag, 0};
  }
  if (opened.piece_bytes > full_piece_bytes || sealed_bytes(opened.piece_bytes) != segment.size()) {
    throw failure(not_understood);
  }
  get(segment.first(opened.piece_bytes));
  return opened;
}

}  // namespace mdpc::internal
