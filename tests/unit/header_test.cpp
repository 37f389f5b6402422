// Extensions are no recipients. These tests make one up, so that they hold for any.
#include "core/kem/catalogue.hpp"
#include "formats/file/payload.hpp"
#include "formats/file/rekey.hpp"
#include "formats/keys/key_identity.hpp"
#include "formats/keys/key_recipient.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

constexpr std::array made_up{ExtensionType{0x9000, [](ByteView body) { return body.size() == 2; }}};

std::vector<Extension> one_extension() { return {{0x9000, {1, 2}}}; }

PublicBytes extended_file(Recipient& recipient, ByteView data) {
  PublicBytes file;
  MemorySink sink{file};
  MemorySource source{data};
  seal_stream(*start_file(fastest(), sink, std::array{&recipient}, one_extension()), Context::payload, source, sink, 1);
  return file;
}

TEST_CASE("an extension is kept by every rekey, and counted by none", "[encryption]") {
  const KeyPair pair = KeyPair::generate(fastest(), *find_suite("mdpc-80"));
  KeyRecipient recipient{fastest(), pair.public_key};
  KeyIdentity identity{fastest(), pair.secret_key};
  const Engine engine{fastest(), 1};
  const PublicBytes file = extended_file(recipient, bytes_of("data"));
  const std::array<Recipient*, 1> recipients{&recipient};

  for (const RekeyMode mode : {RekeyMode::replace, RekeyMode::add, RekeyMode::full}) {
    MemorySource old{file};
    Rekeying rekeying{engine, old, keyring_of(identity), recipients, mode, made_up};
    REQUIRE(rekeying.old_recipients() == 1);
    PublicBytes rekeyed;
    MemorySink sink{rekeyed};
    rekeying.write(sink);

    MemorySource source{rekeyed};
    const Header header{source, made_up};
    REQUIRE(header.extensions() == one_extension());
    REQUIRE(header.stanzas().size() == (mode == RekeyMode::add ? 2 : 1));
    PublicBytes data;
    MemorySink back{data};
    open_stream(Payload{fastest(), source, header, header.open(keyring_of(identity))}.stream(), back, 1);
    REQUIRE(text_of(data) == "data");
  }

  const std::vector<Recipient*> too_many(max_stanzas, &recipient);
  MemorySource old{file};
  REQUIRE(reason_of([&] {
            Rekeying{engine, old, keyring_of(identity), too_many, RekeyMode::replace, made_up}.mode();
          }) == Reason::past_limit);
  REQUIRE(reason_of([&] { decrypted(engine, identity, file); }) == Reason::needs_later_release);
}

TEST_CASE("a passphrase beside an extension is still alone", "[encryption]") {
  Passphrase passphrase{fastest(), bytes_of("passphrase"), {1, 8}};
  const PublicBytes file = extended_file(passphrase, {});
  MemorySource source{file};
  REQUIRE(Header{source, made_up}.open(keyring_of(passphrase)).size() == file_key_bytes);
}

TEST_CASE("an extension that is misplaced, repeated, malformed or alone is refused", "[encryption]") {
  const Stanza good{0x9000, {1, 2}};
  const Stanza recipient{0x7000, {}};
  const auto outcome = [](std::vector<Stanza> entries) {
    return outcome_of([&] { HeaderContents::from_entries(entries, made_up); });
  };
  REQUIRE(outcome({good, recipient}) == "ok");
  REQUIRE(outcome({recipient, good}).ends_with("follows a recipient"));
  REQUIRE(outcome({good, good, recipient}).ends_with("comes twice"));
  REQUIRE(outcome({{0x9000, {1}}, recipient}).ends_with("is malformed"));
  REQUIRE(outcome({good}).starts_with("4: a header with 0 recipients"));
  REQUIRE(outcome({good, {0x0301, {}}}) == "4: stanza 2 of the header, for mdpc-80, has the wrong length");
  REQUIRE(outcome_of([&] { encode_header(std::array{good}, PublicBytes(file_key_bytes)); }).ends_with("no recipient"));
}

TEST_CASE("the layout knows every ciphertext's size from its length", "[encryption]") {
  const Layout layout{100};
  for (const std::size_t last : {0U, 1U, 15U, 16U, 16383U}) {
    for (const std::uint64_t whole : {std::uint64_t{0}, std::uint64_t{1}, std::uint64_t{1} << 30}) {
      const std::uint64_t length = 100 + whole * 16432 + sealed_bytes(last);
      const Layout::Size size = layout.size_of(length).value();
      REQUIRE(size.segments == whole + 1);
      REQUIRE(size.least_data_bytes == whole * 16384 + last / 16 * 16);
      REQUIRE(size.most_data_bytes == size.least_data_bytes + 15);
      REQUIRE_FALSE(layout.size_of(length + 1));
      REQUIRE_FALSE(layout.size_of(100 + whole * 16432));
    }
  }
  REQUIRE_FALSE(layout.size_of(99));
}

}  // namespace
}  // namespace mdpc::internal::test
