// Keys for an agent to hold, and boards for it to reach.
#pragma once

#include "keyring/agent/service.hpp"
#include "tests/fuzz/small_board.hpp"

namespace mdpc::internal::test {

inline agent::Holding holding_of(const SecretKey& key) { return agent::Holding::of_seed(key, 60); }

/// A line that loses nothing, and fails where a real one would wait.
class DirectLine final : public SerialLine {
 public:
  explicit DirectLine(SmallBoard& far_end) : far_end_{far_end} {}

  std::string path() const override { return "/port"; }

  void write(ByteView bytes, Clock::time_point /*deadline*/) override {
    far_end_.receive(bytes);
    for (const PublicBytes& reply : std::exchange(far_end_.sent, {})) { append(waiting_, reply); }
  }

  std::size_t read(Bytes out, Clock::time_point /*deadline*/) override {
    ByteView rest = waiting_;
    const std::size_t count = take_front(out, rest);
    if (count == 0) { throw failure("the board is silent"); }
    waiting_ = PublicBytes{rest.begin(), rest.end()};
    return count;
  }

 private:
  SmallBoard& far_end_;
  PublicBytes waiting_;
};

/// Puts the key into slot 1 of a fresh board, and sets its PIN.
inline agent::Holding holding_on(SmallBoard& far_end, const SecretKey& key, ByteView pin) {
  UnattendedPrompter nobody;
  Board board{std::make_unique<DirectLine>(far_end), nobody, {}};
  board.import(1, key, true);
  board.set_pin(pin);
  const agent::HeldKey held{{true, key.fingerprint}, key.suite->id, 60, {}, "/port", 1};
  return {held, board.info().serial_number, {pin.begin(), pin.end()}};
}

}  // namespace mdpc::internal::test
