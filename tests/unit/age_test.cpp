// The text that age and the plugin exchange. tests/cli/test_age_*.py have the program, and tests/age/ real clients.
#include "formats/age/bech32.hpp"
#include "formats/keys/key_recipient.hpp"
#include "formats/message/message.hpp"
#include "tests/age_exchange.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

std::string bech32_outcome(std::string_view prefix, std::string_view text) {
  return outcome_of([&] { age::bech32::decode(prefix, bytes_of(text)); });
}

TEST_CASE("Bech32 agrees with BIP 173's examples", "[age]") {
  CHECK(text_of(age::bech32::encode("a", {})) == "a12uel5l");
  CHECK(text_of(age::bech32::encode("A", {})) == "A12UEL5L");
  const std::string_view every_digit = "abcdef1qpzry9x8gf2tvdw0s3jn54khce6mua7lmqqqxw";
  const SecretBytes data = age::bech32::decode("abcdef", bytes_of(every_digit));
  CHECK(hex(data) == "00443214c74254b635cf84653a56d7c675be77df");
  CHECK(text_of(age::bech32::encode("abcdef", data)) == every_digit);

  CHECK(bech32_outcome("a", "A12UEL5L") == "ok");
  CHECK(bech32_outcome("a", "A12uel5l").find("both small and capital") != std::string::npos);
  CHECK(bech32_outcome("b", "a12uel5l") == "4: it does not start with b1");
  CHECK(bech32_outcome("a", "A1G7SGD8") != "ok");   // Its checksum is that of the prefix in upper case.
  CHECK(bech32_outcome("li", "li1dgmt3") != "ok");  // Its checksum is too short.
  CHECK(bech32_outcome("x", "x1b4n0q5v") != "ok");  // There is no digit b.
  CHECK(bech32_outcome("a", "a1lqfn3a") != "ok");   // This is Bech32m.
}

TEST_CASE("Bech32 of any length comes back, and no changed character is accepted", "[age]") {
  Seeded random{1};
  for (std::size_t length = 0; length < 80; ++length) {
    const PublicBytes data = random.bytes(length);
    CHECK(same(age::bech32::decode("x-", age::bech32::encode("X-", data)), data));
  }
  SecretBytes text = age::bech32::encode("X-", random.bytes(9));
  std::size_t accepted = 0;
  for (std::uint8_t& character : text) {
    for (int step = 0; step < 256; ++step) {
      ++character;
      accepted += error_of([&] { age::bech32::decode("X-", text); }) ? 0U : 1U;
    }
  }
  CHECK(accepted == text.size());  // The text itself, once for each place.
}

TEST_CASE("a command comes back however its bytes arrive, and one that is cut off is not given", "[age]") {
  Seeded random{2};
  std::vector<AgeCommand> commands;
  AgeScript script;
  for (std::size_t length = 0; length <= 100; ++length) {
    commands.push_back({length % 2 == 0 ? "name" : "-> a ~!", random.bytes(length)});
    script.add(commands.back().words, commands.back().body);
  }
  Trickle source{script.text, 7, 3};
  CHECK(age_commands_in(source) == commands);

  const SecretBytes one = age::encode_command("a b", PublicBytes(48, 0xFF));
  CHECK(text_of(one) == "-> a b\n" + std::string(64, '/') + "\n\n");
  for (std::size_t length = 0; length < one.size(); ++length) {
    CHECK(age_commands_in(ByteView{one}.first(length)).empty());
  }
}

TEST_CASE("a command has one encoding, and a limit", "[age]") {
  const auto outcome_for = [](const std::string& text) { return outcome_of([&] { age_commands_in(bytes_of(text)); }); };
  for (const char* text :
       {"\n", "->a\n\n", "-> \n\n", "-> a \n\n", "->  a\n\n", "-> a\tb\n\n", "-> \x7F\n\n", "-> é\n\n", "-> a\r\n\r\n",
        "-> a\nA\n", "-> a\nAB\n", "-> a\nAAB\n", "-> a\nAA==\n", "-> a\nA_AA\n"}) {
    CAPTURE(text);
    CHECK(outcome_for(text).starts_with("4: age has sent a malformed command"));
  }
  CHECK(outcome_for("-> a\n" + std::string(68, 'A') + "\n").ends_with("is too long"));

  const std::string longest = "-> " + std::string(age::max_command_bytes - 5, 'a') + "\n\n";
  CHECK(outcome_for(longest + longest) == "ok");
  CHECK(outcome_for("-> a" + longest.substr(3)).ends_with("past the limit of 1 MiB"));
}

TEST_CASE("exactly the suites for real data are used with age", "[age]") {
  for (const Suite& suite : all_suites()) {
    const auto reason = reason_of([&] { age::require_suite(suite.id); });
    CHECK(reason == (suite.standing == Standing::current ? std::nullopt : std::optional{Reason::suite_not_for_age}));
  }
  CHECK(reason_of([] { age::require_suite(signing_suite.id); }) == Reason::signing_not_encryption_key);
}

TEST_CASE("each kind of identity comes back as what it was", "[age]") {
  const KeyPair pair = KeyPair::generate(fastest(), *find_suite("bike-l1"));
  Passphrase passphrase{fastest(), bytes_of("passphrase"), {1, 8}};
  for (const age::NamedKey& key : std::initializer_list<age::NamedKey>{
           age::AnyKey{}, pair.secret_key.fingerprint, pair.secret_key, LockedKey::lock(pair.secret_key, passphrase)}) {
    const SecretBytes text = age::encode_identity(key);
    CHECK(age::decode_identity(text).index() == key.index());
    CHECK(age::encode_identity(age::decode_identity(text)) == text);
  }
  CHECK(age::decode_recipient(age::encode_recipient(pair.public_key)) == pair.public_key);
}

TEST_CASE("the first stanza that fits is final, and must hold 16 bytes", "[age]") {
  const KeyPair pair = KeyPair::generate(fastest(), *find_suite("bike-l1"));
  KeyRecipient recipient{fastest(), pair.public_key};
  const PublicBytes file_key = Seeded{4}.bytes(age::file_key_bytes);
  const age::WrappedKey right = age::WrappedKey::make(recipient, file_key);
  const age::WrappedKey too_long{right.suite_id, seal_short_message(recipient, Context::stanza, PublicBytes(17))};
  const age::WrappedKey raw{right.suite_id, seal_short_message(recipient, Context::raw_message, PublicBytes(16))};

  AgeScript script;
  script.add_key("add-identity", age::encode_identity(pair.secret_key));
  script.add_stanza(0, too_long).add_stanza(0, right);
  script.add_stanza(1, raw).add_stanza(1, right).add_stanza(1, too_long).finish(2);
  const std::vector<AgeCommand> sent = age_commands_in(script.play(age::unwrap_file_keys));
  REQUIRE(sent.size() == 3);
  CHECK(sent[0].words == "error stanza 0 0");
  CHECK(sent[1] == AgeCommand{"file-key 1", file_key});
  CHECK(sent[2].words == "done");
}

}  // namespace
}  // namespace mdpc::internal::test
