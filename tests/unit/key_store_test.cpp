// The board's key store on the virtual board's flash, with the power cut at every step of every change.
#include "embedded/service/key_store.hpp"

#include <map>

#include "core/platform/platform.hpp"
#include "embedded/virtual/strict_flash.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

using namespace board;

/// Sectors of seven cells, so that changes keep crossing from one to the other.
constexpr std::size_t flash_bytes = 2 * 4500;
constexpr std::uint32_t few_iterations = 2;

const PublicBytes old_seed = Seeded{30}.bytes(seed_bytes);
const PublicBytes new_seed = Seeded{31}.bytes(seed_bytes);
const PublicBytes last_seed = Seeded{33}.bytes(seed_bytes);
const PublicBytes old_salt = Seeded{32}.bytes(PinKey::salt_bytes);
const PublicBytes new_salt = Seeded{36}.bytes(PinKey::salt_bytes);
const ByteView right_pin = bytes_of("1234");
const ByteView wrong_pin = bytes_of("4321");
const ByteView new_pin = bytes_of("5678");
const std::string both_keys = ", 0: " + hex(old_seed) + ", 7: " + hex(last_seed);

/// True if it went as expected. Catch2 cannot assert here, since a power cut is an exception.
using Change = std::function<bool(KeyStore&)>;

bool no_change(KeyStore& /*store*/) { return true; }

Change guess(ByteView pin, Reply reply) {
  return [=](KeyStore& store) { return store.try_pin(pin) == reply; };
}

bool put_seed(KeyStore& store, std::size_t slot, ByteView seed) {
  KeyLabel label{0x0203, {}};
  platform::hash(platform::Hash::sha256, label.fingerprint, {seed});
  return store.store(slot, label, seed);
}

/// Starts a board on this flash, and makes a change. False if the power was cut first. Steps count from the start, or
/// with `unlocks` from the unlocking.
bool run(PublicBytes& memory, const Change& change, std::uint64_t cut = 0, bool unlocks = false) {
  StrictFlash flash{memory};
  KeyStore store{flash, few_iterations};
  if (unlocks) { REQUIRE((store.start() && store.try_pin(right_pin) == Reply::done)); }
  flash.cut_power_at(cut);
  bool as_expected = false;
  try {
    as_expected = store.start() && change(store);
  } catch (const PowerCut&) { return false; }
  REQUIRE(as_expected);
  return true;
}

/// The PIN, the tries and the seeds of a flash that needs no repair. The PINs are tried on copies of it.
std::string contents_of(const PublicBytes& memory) {
  for (const ByteView pin : {right_pin, new_pin}) {
    PublicBytes copy = memory;
    StrictFlash flash{copy};
    KeyStore store{flash, few_iterations};
    std::string state = store.is_encrypted() ? "encrypted" : "plain";
    if (store.has_pin()) {
      state += ", tries " + std::to_string(store.tries_left()) + ", PIN " + std::string{text_of(pin)};
      if (store.try_pin(pin) != Reply::done) { continue; }
    }
    for (std::size_t i = 0; i < KeyStore::slots; ++i) {
      if (store.slot(i).suite_id == 0) { continue; }
      PublicBytes seed(seed_bytes);
      store.read_seed(seed, i);
      state += ", " + std::to_string(i) + ": " + hex(seed);
    }
    return state;
  }
  return "no PIN fits";
}

/// All that a board has after a restart. Thousands of cuts leave the same few records, so each is opened only once.
std::string state_of(PublicBytes& memory) {
  static std::map<std::string, std::string> known;
  run(memory, no_change);
  StrictFlash flash{memory};
  std::string& state = known[std::string{text_of(Journal{flash}.record())}];
  if (state.empty()) { state = contents_of(memory); }
  return state;
}

bool holds(ByteView memory, ByteView secret) {
  return text_of(memory).find(text_of(secret).substr(0, 8)) != std::string::npos;
}

PublicBytes fast_hash_of(ByteView pin) {
  PublicBytes digest(PinKey::verifier_bytes);
  platform::hash(platform::Hash::sha256, digest, {bytes_of("mdpc/v1/pin"), old_salt, pin});
  return digest;
}

/// Writes a record that this firmware would not.
void edit_record(PublicBytes& memory, const std::function<void(Bytes)>& edit) {
  StrictFlash flash{memory};
  Journal journal{flash};
  PublicBytes record{journal.record().begin(), journal.record().end()};
  edit(record);
  REQUIRE(journal.replace(record));
}

/// Two keys and no PIN, with the record moved on by `extra_records`.
PublicBytes with_keys(std::size_t extra_records) {
  PublicBytes memory(flash_bytes);
  run(memory, [&](KeyStore& store) { return put_seed(store, 0, old_seed); });
  for (std::size_t i = 0; i <= extra_records; ++i) {
    run(memory, [&](KeyStore& store) { return put_seed(store, 7, last_seed); });
  }
  return memory;
}

PublicBytes after_wrong_tries(PublicBytes memory, int count) {
  for (int i = 0; i < count; ++i) { run(memory, guess(wrong_pin, Reply::wrong_pin)); }
  return memory;
}

PublicBytes with_pin(int wrong_tries, std::size_t extra_records) {
  PublicBytes memory = with_keys(extra_records);
  run(memory, [](KeyStore& store) { return store.set_pin(right_pin, old_salt) == Reply::done; });
  return after_wrong_tries(memory, wrong_tries);
}

/// The same, as release 0.1 stores it.
PublicBytes with_old_pin(int wrong_tries, std::size_t extra_records) {
  PublicBytes memory = with_keys(extra_records);
  edit_record(memory, [](Bytes record) {
    layout::pin_is_set.in(record)[0] = 1;
    std::ranges::copy(old_salt, layout::salt.in(record).begin());
    std::ranges::copy(fast_hash_of(right_pin), layout::verifier.in(record).begin());
  });
  return after_wrong_tries(memory, wrong_tries);
}

/// After a restart the flash has nothing but the record's copies. Only a plain record has seeds or fast hashes.
void require_no_leftover(PublicBytes& memory, const std::string& state) {
  StrictFlash flash{memory};
  const bool is_plain = state.starts_with("plain");
  bool is_clean = !Journal{flash}.needs_repair();
  for (const PublicBytes* seed : {&old_seed, &new_seed, &last_seed}) {
    is_clean = is_clean && holds(memory, *seed) == (is_plain && state.find(hex(*seed)) != std::string::npos);
  }
  for (const ByteView pin : {right_pin, wrong_pin}) {
    is_clean = is_clean && (state.starts_with("plain, tries") || !holds(memory, fast_hash_of(pin)));
  }
  REQUIRE(is_clean);
}

using States = std::vector<std::string>;

/// Cuts the power at each step of a change, and again in the repair that follows. Returns the states that a restart
/// finds, from the one before the change to the one after. A state that came back would be there twice.
States states_under_cuts(const PublicBytes& start, const Change& change, bool unlocks = false) {
  PublicBytes memory = start;
  States states{state_of(memory)};
  bool finished = false;
  for (std::uint64_t cut = 1; !finished; cut += stride) {
    memory = start;
    finished = run(memory, change, cut, unlocks);
    run(memory, no_change, 1 + cut * 7 % 900);
    const std::string state = state_of(memory);
    CAPTURE(cut, state);
    require_no_leftover(memory, state);
    if (state != states.back()) { states.push_back(state); }
  }
  return states;
}

std::string encrypted_with(int tries) { return "encrypted, tries " + std::to_string(tries) + ", PIN 1234" + both_keys; }
std::string plain_with(int tries) { return "plain, tries " + std::to_string(tries) + ", PIN 1234" + both_keys; }

/// A sector takes three records, so these are all the places at which a change can begin. A slowed run takes one.
std::size_t any_position() { return stride == 1 ? GENERATE(0U, 1U, 2U) : 0; }

TEST_CASE("a power cut at any step leaves the keys as they were or as they should be", "[key-store]") {
  const std::size_t position = any_position();
  const auto replace = [](KeyStore& store) { return put_seed(store, 0, new_seed); };
  const std::string replaced = ", 0: " + hex(new_seed) + ", 7: " + hex(last_seed);
  REQUIRE(states_under_cuts(with_keys(position), replace) == States{"plain" + both_keys, "plain" + replaced});
  REQUIRE(states_under_cuts(with_pin(0, position), replace, true) ==
          States{encrypted_with(8), "encrypted, tries 8, PIN 1234" + replaced});
  REQUIRE(states_under_cuts(with_keys(position + 3), [](KeyStore& store) { return store.erase(0); }) ==
          States{"plain" + both_keys, "plain, 7: " + hex(last_seed)});
}

TEST_CASE("a power cut while a PIN is set, changed or removed loses no key", "[key-store]") {
  const std::size_t position = any_position();
  const auto set = [](ByteView pin, ByteView salt) {
    return [=](KeyStore& store) { return store.set_pin(pin, salt) == Reply::done && !store.is_locked(); };
  };
  REQUIRE(states_under_cuts(with_keys(position), set(right_pin, old_salt)) ==
          States{"plain" + both_keys, encrypted_with(8)});
  REQUIRE(states_under_cuts(with_pin(0, position), set(new_pin, new_salt), true) ==
          States{encrypted_with(8), "encrypted, tries 8, PIN 5678" + both_keys});
  const auto remove = [](KeyStore& store) { return store.remove_pin(); };
  REQUIRE(states_under_cuts(with_pin(0, position), remove, true) == States{encrypted_with(8), "plain" + both_keys});
}

TEST_CASE("no power cut regains a wrong try, or turns a right one into a loss", "[key-store]") {
  const std::size_t position = any_position();
  const Change wrong = guess(wrong_pin, Reply::wrong_pin);
  REQUIRE(states_under_cuts(with_pin(2, position), wrong) == States{encrypted_with(6), encrypted_with(5)});
  REQUIRE(states_under_cuts(with_pin(7, position), wrong) == States{encrypted_with(1), "plain"});
  REQUIRE(states_under_cuts(with_pin(7, position), guess(right_pin, Reply::done)) ==
          States{encrypted_with(1), encrypted_with(8)});
}

TEST_CASE("release 0.1's store is encrypted by its first unlocking, whenever the power is cut", "[key-store]") {
  const std::size_t position = any_position();
  REQUIRE(states_under_cuts(with_old_pin(2, position), guess(wrong_pin, Reply::wrong_pin)) ==
          States{plain_with(6), plain_with(5)});
  REQUIRE(states_under_cuts(with_old_pin(7, position), guess(right_pin, Reply::done)) ==
          States{plain_with(1), plain_with(8), encrypted_with(8)});
}

TEST_CASE("until a try is counted, a right one and a wrong one take the same steps", "[key-store]") {
  const PublicBytes start = with_pin(2, 0);
  const auto first_counted_cut = [&](ByteView pin) {
    for (std::uint64_t cut = 1;; ++cut) {
      PublicBytes memory = start;
      run(memory, [&](KeyStore& store) { return store.try_pin(pin) != Reply::storage_failed; }, cut);
      StrictFlash flash{memory};
      if (KeyStore{flash, few_iterations}.tries_left() != 6) { return cut; }
    }
  };
  REQUIRE(first_counted_cut(right_pin) == first_counted_cut(wrong_pin));
}

TEST_CASE("only the whole of the right PIN unlocks, and any other locks", "[key-store]") {
  PublicBytes memory = with_pin(0, 0);
  StrictFlash flash{memory};
  KeyStore store{flash, few_iterations + 1};  // The record's own count is the one that matters.
  for (const ByteView pin : {wrong_pin, bytes_of(std::string_view{"1234\0", 5})}) {
    REQUIRE(store.is_locked());
    REQUIRE(store.try_pin(right_pin) == Reply::done);
    REQUIRE_FALSE(store.is_locked());
    REQUIRE(store.try_pin(pin) == Reply::wrong_pin);
  }
  REQUIRE(store.is_locked());
}

/// It works for some number of steps, and then changes nothing until it is given more.
class FailingFlash final : public Flash {
 public:
  FailingFlash(Bytes memory, bool admits_failure) : flash_{memory}, admits_failure_{admits_failure} {}
  ByteView sector(std::size_t index) const override { return flash_.sector(index); }
  bool erase(std::size_t index) override { return works() ? flash_.erase(index) : !admits_failure_; }
  bool program(std::size_t index, std::size_t offset, ByteView word) override {
    return works() ? flash_.program(index, offset, word) : !admits_failure_;
  }

  static constexpr std::int64_t plenty = 1'000'000;
  std::int64_t steps_left = plenty;

 private:
  bool works() { return steps_left-- > 0; }

  StrictFlash flash_;
  bool admits_failure_;
};

TEST_CASE("a try that the flash cannot count is not compared", "[key-store]") {
  PublicBytes memory = with_pin(0, 0);
  FailingFlash flash{memory, false};
  flash.steps_left = 0;
  KeyStore store{flash, few_iterations};
  REQUIRE(store.start());
  REQUIRE(store.try_pin(right_pin) == Reply::storage_failed);
  REQUIRE(store.is_locked());
  REQUIRE(store.try_pin(wrong_pin) == Reply::storage_failed);
}

TEST_CASE("a right last try that the flash fails to forgive can be repeated", "[key-store]") {
  PublicBytes memory = with_pin(7, 0);
  FailingFlash flash{memory, true};
  KeyStore store{flash, few_iterations};
  flash.steps_left = 200;
  REQUIRE(store.try_pin(right_pin) == Reply::storage_failed);
  REQUIRE(store.tries_left() == 0);
  flash.steps_left = FailingFlash::plenty;
  REQUIRE(store.try_pin(right_pin) == Reply::done);
}

TEST_CASE("after the flash fails in a change of PIN, no seed is stored under the wrong key", "[key-store]") {
  const PublicBytes start = with_pin(0, 0);
  const std::string keys = ", 0: " + hex(old_seed) + ", 3: " + hex(new_seed) + ", 7: " + hex(last_seed);
  for (std::int64_t steps = 0; steps < 640; steps += 53) {
    CAPTURE(steps);
    PublicBytes memory = start;
    FailingFlash flash{memory, true};
    KeyStore store{flash, few_iterations};
    REQUIRE(store.try_pin(right_pin) == Reply::done);
    flash.steps_left = steps;
    REQUIRE(store.set_pin(new_pin, new_salt) == Reply::storage_failed);
    flash.steps_left = FailingFlash::plenty;

    const bool has_new_pin = steps > 160;
    REQUIRE(store.is_locked() == has_new_pin);
    if (has_new_pin) { REQUIRE(store.try_pin(new_pin) == Reply::done); }
    REQUIRE(put_seed(store, 3, new_seed));
    REQUIRE(state_of(memory) == (has_new_pin ? "encrypted, tries 8, PIN 5678" : "encrypted, tries 8, PIN 1234") + keys);
  }
}

TEST_CASE("a bit that flips anywhere loses nothing, even while the board runs", "[key-store]") {
  PublicBytes memory = with_pin(3, 0);
  Seeded random{35};
  for (std::size_t i = 0; i < 600; i += stride) {
    StrictFlash flash{memory};
    KeyStore running{flash, few_iterations};
    memory[random.below(memory.size())] ^= static_cast<std::uint8_t>(1U << random.below(8));
    if (i % 2 == 0) { REQUIRE((running.check() && running.erase(1))); }
    REQUIRE(state_of(memory) == encrypted_with(5));
  }
}

/// Requires that a board neither starts on this flash nor changes it. Returns whether it calls it damaged.
bool is_refused_as_damaged(PublicBytes& memory) {
  const PublicBytes before = memory;
  StrictFlash flash{memory};
  KeyStore store{flash, few_iterations};
  REQUIRE_FALSE(store.start());
  if (!store.is_damaged()) { REQUIRE(store.wipe_if_damaged() == Reply::bad_request); }
  REQUIRE(memory == before);
  return store.is_damaged();
}

TEST_CASE("a later firmware's record, or one that would keep the board busy, is left alone", "[key-store]") {
  const auto set_count = [](std::uint32_t count) {
    return [=](Bytes record) { std::ranges::copy(big_endian<4>(count), layout::iterations.in(record).begin()); };
  };
  for (const std::function<void(Bytes)>& edit :
       std::initializer_list<std::function<void(Bytes)>>{[](Bytes record) { layout::version.in(record)[0] = 3; },
                                                         [](Bytes record) { layout::pin_is_set.in(record)[0] = 0; },
                                                         set_count(0), set_count(PinKey::max_iterations + 1)}) {
    PublicBytes memory = with_pin(0, 0);
    edit_record(memory, edit);
    REQUIRE_FALSE(is_refused_as_damaged(memory));
  }
}

/// Spoils both copies of the record.
PublicBytes with_copies_spoilt(PublicBytes memory, const std::function<void(Bytes)>& spoil) {
  for (int copy = 0; copy < 2; ++copy) {
    StrictFlash flash{memory};
    const ByteView record = Journal{flash}.record();
    spoil(Bytes{memory}.subspan(static_cast<std::size_t>(record.data() - memory.data()) - 4, Journal::cell_bytes));
  }
  return memory;
}

void flip_a_bit(Bytes cell) { cell[100] ^= 1; }

TEST_CASE("a store with both copies damaged is not taken for an empty one", "[key-store]") {
  const auto noise = [](Bytes cell) { std::ranges::copy(Seeded{37}.bytes(cell.size()), cell.begin()); };
  for (const std::uint8_t blank : {std::uint8_t{0}, std::uint8_t{0xFF}}) {
    PublicBytes memory(flash_bytes, blank);
    for (int records = 1; records <= 8; ++records) {
      run(memory, [](KeyStore& store) { return put_seed(store, 0, old_seed); });
      CAPTURE(blank, records);
      for (PublicBytes damaged : {with_copies_spoilt(memory, flip_a_bit), with_copies_spoilt(memory, noise),
                                  with_copies_spoilt(memory, wipe)}) {
        REQUIRE(is_refused_as_damaged(damaged));
      }
    }
  }
  PublicBytes foreign = Seeded{34}.bytes(flash_bytes);
  REQUIRE(is_refused_as_damaged(foreign));
}

TEST_CASE("a power cut in the first change of a blank flash is not damage, and nor is a stray bit", "[key-store]") {
  const auto first_change = [](KeyStore& store) { return put_seed(store, 3, old_seed); };
  for (const std::uint8_t blank : {std::uint8_t{0}, std::uint8_t{0xFF}}) {
    PublicBytes start(flash_bytes, blank);
    start[3000] ^= 4;
    start[6000] ^= 4;
    for (std::uint64_t cut = 1; cut <= 330; cut += stride) {
      CAPTURE(blank, cut);
      PublicBytes memory = start;
      run(memory, first_change, cut);
      run(memory, first_change, 1 + cut % 3);
      run(memory, first_change);
      REQUIRE(state_of(memory) == "plain, 3: " + hex(old_seed));
    }

    // The model tears a step in only one way for each number, so here are erases that got further and less far.
    for (const std::size_t sixteenths : {1U, 8U, 15U}) {
      PublicBytes memory = start;
      Seeded random{38};
      for (std::size_t bit = 0; bit < 8 * flash_bytes / 2; ++bit) {
        if (random.below(16) < sixteenths) { memory[bit / 8] |= static_cast<std::uint8_t>(1U << (bit % 8)); }
      }
      REQUIRE(state_of(memory) == "plain");
    }
  }
}

TEST_CASE("a wipe empties a damaged store, and can be repeated after a power cut", "[key-store]") {
  const auto wipe_with_cut = [](PublicBytes& memory, std::uint64_t cut) {
    StrictFlash flash{memory};
    flash.cut_power_at(cut);
    try {
      return KeyStore{flash, few_iterations}.wipe_if_damaged() == Reply::done;
    } catch (const PowerCut&) { return false; }
  };
  for (const std::size_t position : {0U, 3U}) {
    const PublicBytes start = with_copies_spoilt(with_keys(position), flip_a_bit);
    bool finished = false;
    for (std::uint64_t cut = 1; !finished; cut += 3 * stride) {
      CAPTURE(position, cut);
      PublicBytes memory = start;
      finished = wipe_with_cut(memory, cut);
      wipe_with_cut(memory, 0);
      REQUIRE(state_of(memory) == "plain");
      require_no_leftover(memory, "plain");
      REQUIRE(cut < 1000);
    }
  }
}

TEST_CASE("the strict flash refuses what a chip would get wrong", "[key-store]") {
  PublicBytes memory(flash_bytes);
  StrictFlash flash{memory};
  const std::array<std::uint8_t, 4> word{1, 2, 3, 4};
  REQUIRE_THROWS_AS(flash.program(0, 0, word), std::logic_error);
  REQUIRE(flash.erase(0));
  REQUIRE_THROWS_AS(flash.program(0, 2, word), std::logic_error);
  REQUIRE(flash.program(0, 0, word));
}

}  // namespace
}  // namespace mdpc::internal::test
