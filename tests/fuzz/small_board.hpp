// The board's real service in memory, for the fuzzers of both ends of the line.
#pragma once

#include "core/kem/catalogue.hpp"
#include "embedded/service/responder.hpp"
#include "embedded/virtual/strict_flash.hpp"
#include "formats/keys/keys.hpp"
#include "tests/streams.hpp"
#include "tests/tool.hpp"

namespace mdpc::internal::test {

/// It has a key of the fastest suite in slot 0, and only the scratch for its self-test, so it refuses the slow suites.
class SmallBoard final : public board::Hardware, public board::Transport {
 public:
  static const SecretKey& key() {
    static const SecretKey stored = [] {
      SecretKey made{find_suite("mdpc-80"), {}, SecretBytes(seed_bytes)};
      std::ranges::copy(Seeded{1}.bytes(seed_bytes), made.seed.begin());
      const Suite& suite = for_encryption(*made.suite);
      PublicBytes bytes(suite.kem.sizes().public_key);
      require(suite.derive_public_key(SuiteScratch{fastest(), suite}.workspace(), bytes, made.seed),
              "the seed is no key");
      made.fingerprint = made.suite->fingerprint(bytes);
      return made;
    }();
    return stored;
  }

  /// The one board, as it was after start-up. Its bytes are put back, since the self-test would take most of the time.
  static SmallBoard& fresh() {
    static SmallBoard only;
    static const PublicBytes at_start = [] {
      const Bytes bytes = storage_of(std::span{&only.state_, 1});
      return PublicBytes{bytes.begin(), bytes.end()};
    }();
    std::ranges::copy(at_start, storage_of(std::span{&only.state_, 1}).begin());
    only.hang_up();
    only.sent.clear();
    return only;
  }

  void receive(ByteView bytes) {
    for (const std::uint8_t byte : bytes) { state_.responder.receive(*this, byte); }
  }
  void hang_up() { state_.responder.hang_up(*this); }
  bool has_pin() { return board::KeyStore{state_.flash, pin_iterations}.has_pin(); }
  bool is_damaged() { return board::KeyStore{state_.flash, pin_iterations}.is_damaged(); }
  bool flash_holds(ByteView bytes) const { return !std::ranges::search(state_.memory, bytes).empty(); }

  /// Overwrites some bytes of every cell.
  void damage_flash() {
    for (std::size_t at = 0; at < state_.memory.size(); at += 50) { state_.memory[at] = 0x5A; }
  }

  board::Description describe() const override { return {board::Platform::virtual_board, 0, 1, {}}; }
  bool random(Bytes out) override {
    std::ranges::fill(out, std::uint8_t{4});
    return true;
  }
  std::uint32_t cycles() override { return 0; }
  void keep_sending(ByteView /*frame*/) override {}
  void send(ByteView frame) override { sent.emplace_back(frame.begin(), frame.end()); }

  std::vector<PublicBytes> sent;

 private:
  static constexpr std::uint32_t pin_iterations = 2;

  struct State {
    State(Hardware& hardware, Workspace work)
        : service{hardware, with_key(flash), work, pin_iterations}, responder{service} {}

    std::array<std::uint8_t, 8192> memory{};
    board::StrictFlash flash{memory};
    board::Service service;
    board::Responder responder;
  };

  static board::Flash& with_key(board::Flash& flash) {
    board::KeyStore store{flash, pin_iterations};
    require(store.start() && store.store(0, {key().suite->id, key().fingerprint}, key().seed), "no key store");
    return flash;
  }

  SuiteScratch scratch_{fastest(), *find_suite("bike-l1")};
  State state_{*this, scratch_.workspace()};
};

}  // namespace mdpc::internal::test
