// With a PIN set, the board's service has the PIN's key in memory only during an unlocked session, and a seed only
// during a request. The flash is in the memory that is searched.
#include "core/kem/catalogue.hpp"
#include "core/platform/platform.hpp"
#include "embedded/crypto/pbkdf2.hpp"
#include "embedded/service/service.hpp"
#include "embedded/virtual/strict_flash.hpp"
#include "formats/keys/key_file.hpp"
#include "tests/residue/snapshot.hpp"
#include "tests/residue/wanted.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

using board::Reply;
using board::Request;

constexpr std::uint32_t pin_iterations = 3;
constexpr std::uint8_t every_random_byte = 4;

class BoardInMemory final : public board::Hardware {
 public:
  /// It wipes the stack after each request, as the board's main loop does.
  void ask(Request request, ByteView fields, Reply expected = Reply::done) {
    const DeadStackWiper wiper;
    std::array<std::uint8_t, board::max_payload_bytes> payload{};
    board::FieldWriter out{payload};
    if (service_.handle(request, fields, out) != expected) { throw std::logic_error{"an unexpected reply"}; }
  }

  board::Description describe() const override { return {board::Platform::virtual_board, 0, 1, {}}; }
  bool random(Bytes out) override {
    std::ranges::fill(out, every_random_byte);
    return true;
  }
  std::uint32_t cycles() override { return 0; }

 private:
  PublicBytes memory_ = PublicBytes(8192);
  board::StrictFlash flash_{memory_};
  PublicBytes scratch_ = PublicBytes(256 * 1024);
  board::Service service_{*this, flash_, {fastest(), scratch_}, pin_iterations};
};

/// It follows from the key, so it too is new to this process.
SecretBytes pin_for(ByteView key_text) {
  SecretBytes pin(32);
  platform::hash(platform::Hash::sha256, pin, {bytes_of("PIN"), key_text});
  return pin;
}

/// Imports the key, sets the PIN, and uses the key in a new session. The board is never freed.
BoardInMemory& unlocked_board(ByteView key_text) {
  const DeadStackWiper wiper;
  BoardInMemory& device = *std::make_unique<BoardInMemory>().release();
  const SecretKey key = key_in(fastest(), key_text);
  SecretBytes fields{0, 0};
  append(fields, big_endian<2>(key.suite->id));
  append(fields, key.fingerprint);
  append(fields, key.seed);
  device.ask(Request::import, fields);
  device.ask(Request::set_pin, pin_for(key_text));
  device.ask(Request::hello, {});
  device.ask(Request::unlock, pin_for(key_text));
  device.ask(Request::public_key, PublicBytes{0});
  device.ask(Request::begin_open, PublicBytes{0, 0});
  return device;
}

TEST_CASE("a board's memory has no seed, PIN or PIN's key once it is locked") {
  const Snapshot made = snapshot_after([] {
    const SecretBytes text = key_text(fastest(), KeyPair::generate(fastest(), *find_suite("bike-l1")).secret_key);
    return PublicBytes{text.begin(), text.end()};
  });
  const auto after = [&](Request request, ByteView fields, Reply reply) {
    return snapshot_after([&] {
      unlocked_board(made.result).ask(request, fields, reply);
      return PublicBytes{};
    });
  };
  const Snapshot unlocked = after(Request::describe, PublicBytes{0}, Reply::done);
  const Snapshot closed = after(Request::goodbye, {}, Reply::done);
  const Snapshot refused = after(Request::unlock, bytes_of("wrong"), Reply::wrong_pin);

  const SecretBytes pin = pin_for(made.result);
  PublicBytes salt(board::PinKey::salt_bytes, every_random_byte);
  salt.push_back(static_cast<std::uint8_t>(pin.size()));
  PublicBytes pin_key(board::pbkdf2_bytes);
  board::pbkdf2_sha256(pin_key, pin, salt, pin_iterations);
  Wanted wanted{key_in(fastest(), made.result)};
  wanted.add("the PIN", pin);
  wanted.add("the PIN's key", pin_key);
  REQUIRE(wanted.found_in(unlocked.memory) == std::set<std::string>{"the PIN's key"});
  REQUIRE(wanted.found_in(closed.memory).empty());
  REQUIRE(wanted.found_in(refused.memory).empty());
}

}  // namespace
}  // namespace mdpc::internal::test
