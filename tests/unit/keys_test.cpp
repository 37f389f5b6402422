#include "core/kem/catalogue.hpp"
#include "formats/check.hpp"
#include "formats/keys/key_file.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

constexpr PassphraseCost cheap{.passes = 1, .kibibytes = 8};

/// An encoded key with one byte changed, and its check made right again.
PublicBytes edited(ByteView encoded, std::size_t at, std::uint8_t value) {
  PublicBytes bytes{encoded.begin(), encoded.end() - check_bytes};
  bytes.resize(std::max(bytes.size(), at + 1));
  bytes[at] = value;
  append(bytes, check_of(bytes));
  return bytes;
}

TEST_CASE("keys come back from their text", "[keys]") {
  Passphrase passphrase{fastest(), bytes_of("open sesame"), cheap};
  for (const Suite& suite : product_suites()) {
    const KeyPair pair = KeyPair::generate(fastest(), suite);
    SecretBytes text = key_text(fastest(), pair.secret_key);
    append(text, key_text(fastest(), pair.public_key));
    append(text, key_text(fastest(), LockedKey::lock(pair.secret_key, passphrase)));

    MemorySource for_public{text};
    REQUIRE(read_public_keys(fastest(), for_public).keys == std::vector{pair.public_key});
    MemorySource for_secret{text};
    const std::vector<StoredKey> keys = read_secret_keys(fastest(), for_secret).keys;
    REQUIRE(keys.size() == 2);
    REQUIRE(std::get<SecretKey>(keys[0]).public_key(fastest()) == pair.public_key);
    REQUIRE(std::get<LockedKey>(keys[1]).unlock(passphrase).seed == pair.secret_key.seed);
  }
}

TEST_CASE("a malformed key is refused, with the reason", "[keys]") {
  const KeyPair pair = KeyPair::generate(fastest(), *find_suite("mdpc-80"));
  const SecretBytes secret = pair.secret_key.encode();
  const auto secret_outcome = [&](ByteView bytes) {
    return outcome_of([&] { SecretKey::decode(bytes).public_key(fastest()); });
  };
  for (std::size_t bit = 0; bit < 8 * secret.size(); ++bit) {
    SecretBytes flipped = secret;
    flipped[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
    REQUIRE(secret_outcome(flipped).starts_with("4: the key is damaged"));
  }
  REQUIRE(secret_outcome({}).starts_with("4: the key is damaged"));
  REQUIRE(secret_outcome(edited(secret, 0, 2)).starts_with("4: the key has format version 2"));
  REQUIRE(secret_outcome(edited(secret, 1, 0xF0)).starts_with("4: the key is for the unknown suite 0xF001"));
  REQUIRE(secret_outcome(edited(secret, 67, 0)).starts_with("4: the key has the wrong length"));
  REQUIRE(secret_outcome(edited(secret, 40, secret[40] ^ 1U)).starts_with("4: the secret key is malformed"));
  REQUIRE(
      outcome_of([&] { PublicKey::decode(edited(pair.public_key.encode(), 603, 2)); }).ends_with("spare bit is set"));

  Passphrase passphrase{fastest(), bytes_of("right"), cheap};
  Passphrase wrong{fastest(), bytes_of("wrong"), cheap};
  const LockedKey locked = LockedKey::lock(pair.secret_key, passphrase);
  REQUIRE(outcome_of([&] { locked.unlock(wrong); }).starts_with("3: wrong passphrase"));
  REQUIRE(
      outcome_of([&] { LockedKey::decode(edited(locked.encode(), 54, 11)); }).starts_with("4: the key's passphrase"));
}

TEST_CASE("a passphrase is normalised only if all of it is UTF-8", "[keys]") {
  const SecretKey key = KeyPair::generate(fastest(), *find_suite("mdpc-80")).secret_key;
  const auto opens = [&](std::string_view written, std::string_view typed) {
    Passphrase writer{fastest(), bytes_of(written), cheap};
    Passphrase reader{fastest(), bytes_of(typed)};
    return outcome_of([&] { LockedKey::lock(key, writer).unlock(reader); }) == "ok";
  };
  using namespace std::string_view_literals;
  REQUIRE(opens("caf\xC3\xA9", "cafe\xCC\x81"));
  REQUIRE(opens("\xEA\xB0\x80", "\xE1\x84\x80\xE1\x85\xA1"));
  REQUIRE(opens("caf\xC3\xA9\xFF", "caf\xC3\xA9\xFF"));
  REQUIRE_FALSE(opens("caf\xC3\xA9\xFF", "cafe\xCC\x81\xFF"));
  REQUIRE_FALSE(opens("\xC3\xA9\0a"sv, "\xC3\xA9\0b"sv));
  REQUIRE_FALSE(opens("\xEF\xAC\x81", "fi"));
  REQUIRE_FALSE(opens("\uAC00\u11A7", "\uAC00"));
  REQUIRE(opens("\uAC00\u11A7\u00E9", "\u1100\u1161\u11A7e\u0301"));
  REQUIRE_FALSE(opens("", ""));
}

}  // namespace
}  // namespace mdpc::internal::test
