// The board's own primitives against the host's platform, which is OpenSSL and libsodium.
#include <openssl/evp.h>

#include "embedded/crypto/keccak.hpp"
#include "embedded/crypto/pbkdf2.hpp"
#include "embedded/crypto/sha2.hpp"
#include "embedded/crypto/soft_aes.hpp"
#include "embedded/crypto/x25519.hpp"
#include "host/edwards_map.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

struct HashCase {
  platform::Hash function;
  void (*on_board)(Bytes, platform::Parts);
  std::size_t longest_digest;
};

constexpr std::array hashes{
    HashCase{platform::Hash::sha256, board::sha256, 32},      HashCase{platform::Hash::sha512, board::sha512, 64},
    HashCase{platform::Hash::sha3_384, board::sha3_384, 48},  HashCase{platform::Hash::shake128, board::shake128, 900},
    HashCase{platform::Hash::shake256, board::shake256, 420},
};

void require_same_hash(const HashCase& hash, std::size_t digest_bytes, ByteView message, Seeded& random) {
  const std::size_t first = random.below(message.size() + 1);
  const std::size_t second = random.below(message.size() - first + 1);
  CAPTURE(hash.function, digest_bytes, message.size(), first, second);
  PublicBytes expected(digest_bytes);
  platform::hash(hash.function, expected, {message});
  PublicBytes digest(digest_bytes);
  hash.on_board(digest, {message.first(first), {}, message.subspan(first, second), message.subspan(first + second)});
  REQUIRE(hex(digest) == hex(expected));
}

TEST_CASE("the board's hashes match at every length up to three blocks, however the message is cut", "[board-crypto]") {
  Seeded random{1};
  for (const HashCase& hash : hashes) {
    for (std::size_t length = 0; length <= 510; ++length) {
      require_same_hash(hash, hash.longest_digest, random.bytes(length), random);
    }
    for (std::size_t digest_bytes = 1; digest_bytes <= hash.longest_digest; ++digest_bytes) {
      require_same_hash(hash, digest_bytes, random.bytes(33), random);
    }
    require_same_hash(hash, 32, random.bytes(70'000), random);
  }
}

TEST_CASE("the board's PBKDF2 matches for every length of password", "[board-crypto]") {
  Seeded random{5};
  for (std::size_t length = 1; length <= board::max_pbkdf2_password_bytes; ++length) {
    const PublicBytes password = random.bytes(length);
    const PublicBytes salt = random.bytes(1 + random.below(130));
    const auto iterations = static_cast<std::uint32_t>(1 + length % 7);
    PublicBytes expected(board::pbkdf2_bytes);
    REQUIRE(PKCS5_PBKDF2_HMAC(reinterpret_cast<const char*>(password.data()), static_cast<int>(length), salt.data(),
                              static_cast<int>(salt.size()), static_cast<int>(iterations), EVP_sha256(),
                              board::pbkdf2_bytes, expected.data()) == 1);
    PublicBytes key(board::pbkdf2_bytes);
    board::pbkdf2_sha256(key, password, salt, iterations);
    REQUIRE(hex(key) == hex(expected));
  }
}

TEST_CASE("the board's AES matches in both directions, for both key sizes", "[board-crypto]") {
  Seeded random{2};
  const PublicBytes zero_iv(platform::aes_block_bytes);
  for (std::size_t trial = 0; trial < 400; ++trial) {
    const PublicBytes key = random.bytes(trial % 2 == 0 ? 16 : 32);
    const PublicBytes plain = random.bytes(platform::aes_block_bytes);
    PublicBytes expected = plain;
    platform::aes_cbc_encrypt(key, expected, zero_iv);

    const board::SoftAes aes{key};
    PublicBytes block = plain;
    aes.encrypt(block);
    REQUIRE(hex(block) == hex(expected));
    aes.decrypt(block);
    REQUIRE(hex(block) == hex(plain));
  }
}

/// Returns whether both sides accepted the point.
bool require_same_x25519(ByteView scalar, ByteView point) {
  CAPTURE(hex(scalar), hex(point));
  PublicBytes expected(platform::x25519_bytes);
  PublicBytes result(platform::x25519_bytes);
  const bool accepted = platform::x25519(expected, scalar, point);
  REQUIRE(board::x25519(result, scalar, point) == accepted);
  REQUIRE(hex(result) == hex(expected));
  return accepted;
}

/// 32 bytes, of which all but the first and the last are `middle`.
PublicBytes number(std::size_t first, std::uint8_t middle, std::uint8_t last) {
  PublicBytes bytes(platform::x25519_bytes, middle);
  bytes.front() = static_cast<std::uint8_t>(first);
  bytes.back() = last;
  return bytes;
}

TEST_CASE("the board's X25519 matches on random operands", "[board-crypto]") {
  Seeded random{3};
  for (std::size_t trial = 0; trial < 100; ++trial) {
    const PublicBytes scalar = random.bytes(platform::x25519_bytes);
    PublicBytes expected(platform::x25519_bytes);
    PublicBytes public_key(platform::x25519_bytes);
    platform::x25519_public_key(expected, scalar);
    board::x25519_public_key(public_key, scalar);
    REQUIRE(hex(public_key) == hex(expected));
    REQUIRE(require_same_x25519(scalar, random.bytes(platform::x25519_bytes)));
  }
}

TEST_CASE("the host's public keys, made on the Edwards curve, are those of the ladder", "[board-crypto]") {
  Seeded random{7};
  std::vector<PublicBytes> scalars(3000 / stride);
  std::ranges::generate(scalars, [&] { return random.bytes(platform::x25519_bytes); });
  scalars.insert(scalars.end(), {number(0, 0, 0), number(7, 0, 0x80), number(8, 0, 0), number(0xFF, 0xFF, 0xFF)});
  for (const PublicBytes& scalar : scalars) {
    PublicBytes expected(platform::x25519_bytes);
    PublicBytes public_key(platform::x25519_bytes);
    REQUIRE(platform::x25519(expected, scalar, number(9, 0, 0)));
    platform::x25519_public_key(public_key, scalar);
    REQUIRE(hex(public_key) == hex(expected));
  }
}

#ifdef __SIZEOF_INT128__
// Random points never give a u near 0 or p, where the last reduction decides.
TEST_CASE("the map between the curves reduces its result fully", "[board-crypto]") {
  const auto u_of = [](const PublicBytes& y) {
    PublicBytes u(platform::x25519_bytes);
    montgomery_u(u, y);
    return hex(u);
  };
  CHECK(u_of(number(0, 0, 0)) == hex(number(1, 0, 0)));
  CHECK(u_of(number(0xED, 0xFF, 0x7F)) == hex(number(1, 0, 0)));  // y = p
  CHECK(u_of(number(0xEC, 0xFF, 0xFF)) == hex(number(0, 0, 0)));  // y = -1, with the sign of x set
  CHECK(u_of(number(2, 0, 0)) == hex(number(0xEA, 0xFF, 0x7F)));  // u = -3
  CHECK(u_of(number(3, 0, 0)) == hex(number(0xEB, 0xFF, 0x7F)));  // u = -2
  CHECK(u_of(number(0x58, 0x66, 0x66)) == hex(number(9, 0, 0)));  // The base points.
}
#endif

TEST_CASE("the board's X25519 matches around 0 and p, where carries run furthest", "[board-crypto]") {
  for (const PublicBytes& scalar : {number(0, 0, 0), number(0xFF, 0xFF, 0xFF)}) {
    for (std::size_t i = 0; i < 32; ++i) {
      require_same_x25519(scalar, number(i, 0, 0));
      require_same_x25519(scalar, number(0xFF - i, 0xFF, 0x7F));
    }
  }
}

TEST_CASE("the board's X25519 refuses every point of small order", "[board-crypto]") {
  Seeded random{4};
  // 0, 1, p - 1, p, p + 1, and the two of order 8.
  const std::array points{
      number(0, 0, 0),
      number(1, 0, 0),
      number(0xEC, 0xFF, 0x7F),
      number(0xED, 0xFF, 0x7F),
      number(0xEE, 0xFF, 0x7F),
      PublicBytes{0xE0, 0xEB, 0x7A, 0x7C, 0x3B, 0x41, 0xB8, 0xAE, 0x16, 0x56, 0xE3, 0xFA, 0xF1, 0x9F, 0xC4, 0x6A,
                  0xDA, 0x09, 0x8D, 0xEB, 0x9C, 0x32, 0xB1, 0xFD, 0x86, 0x62, 0x05, 0x16, 0x5F, 0x49, 0xB8, 0x00},
      PublicBytes{0x5F, 0x9C, 0x95, 0xBC, 0xA3, 0x50, 0x8C, 0x24, 0xB1, 0xD0, 0xB1, 0x55, 0x9C, 0x83, 0xEF, 0x5B,
                  0x04, 0x44, 0x5C, 0xC4, 0x58, 0x1C, 0x8E, 0x86, 0xD8, 0x22, 0x4E, 0xDD, 0xD0, 0x9F, 0x11, 0x57},
  };
  for (PublicBytes point : points) {
    REQUIRE_FALSE(require_same_x25519(random.bytes(platform::x25519_bytes), point));
    point.back() |= 0x80;  // This bit is ignored.
    REQUIRE_FALSE(require_same_x25519(random.bytes(platform::x25519_bytes), point));
  }
}

}  // namespace
}  // namespace mdpc::internal::test
