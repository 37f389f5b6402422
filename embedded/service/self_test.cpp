#include "embedded/service/self_test.hpp"

#include "core/kem/catalogue.hpp"
#include "core/kem/exchange.hpp"
#include "core/platform/platform.hpp"
#include "embedded/crypto/pbkdf2.hpp"

namespace mdpc::internal::board {
namespace {

/// The smallest suites that between them use all three SHAs, SHAKE, X25519, both decoders and both sizes of AES key.
constexpr std::array<std::uint16_t, 2> tested_suites{0x0201, 0x0301};

/// What the host computes, with OpenSSL and libsodium, in code that matches BIKE's published answers. The virtual
/// board runs this same test there.
constexpr std::array<std::uint8_t, 16> known_digest{0xC9, 0xC7, 0x94, 0x53, 0x60, 0x60, 0x7A, 0x0C,
                                                    0xBF, 0xA2, 0x04, 0x64, 0x26, 0xFF, 0xA9, 0x36};

/// A board that hashed PINs wrongly would write a store that no other firmware opens. The answer is OpenSSL's.
bool knows_pbkdf2() {
  constexpr std::array<std::uint8_t, 8> known{0xAE, 0x4D, 0x0C, 0x95, 0xAF, 0x6B, 0x46, 0xD3};
  std::array<std::uint8_t, pbkdf2_bytes> key{};
  pbkdf2_sha256(key, bytes_of("password"), bytes_of("salt"), 2);
  return std::ranges::equal(ByteView{key}.first(known.size()), known);
}

}  // namespace

bool passes_known_answers(Workspace work, Bytes buffer) {
  std::array<std::uint8_t, known_digest.size()> digest{};
  std::array<std::uint8_t, Exchange::input_bytes> inputs{};
  platform::hash(platform::Hash::shake256, inputs, {bytes_of("mdpc/v1/self-test")});
  for (const std::uint16_t id : tested_suites) {
    Exchange exchange{work, *find_suite(id), buffer, inputs};
    if (!exchange.generate() || !exchange.encapsulate()) { return false; }
    exchange.seal();
    const auto so_far = digest;
    platform::hash(platform::Hash::sha256, digest, {so_far, exchange.public_bytes()});
    if (!exchange.decapsulate() || !exchange.open()) { return false; }
  }
  return digest == known_digest && knows_pbkdf2();
}

}  // namespace mdpc::internal::board
