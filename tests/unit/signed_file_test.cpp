// Signed files as wholes, and signing keys.
#include <ctime>

#include "formats/file/rekey.hpp"
#include "formats/file/size.hpp"
#include "formats/keys/key_identity.hpp"
#include "formats/keys/key_recipient.hpp"
#include "tests/spans.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

struct SigningParty {
  PublicBytes sign(ByteView data, Form form = {}, unsigned threads = 1) {
    PublicBytes file;
    MemorySink sink{file};
    Trickle source{data, 300'000, data.size()};
    encrypt({fastest(), threads}, sink, source, std::array<Recipient*, 1>{&recipient}, form, &signer_number(0));
    return file;
  }

  /// The data, and in `stamp` what it has heard.
  PublicBytes open(ByteView file, Range range = {}, bool said_raw = false, unsigned threads = 1) {
    PublicBytes data;
    MemorySink sink{data};
    Trickle source{file, 300'000, file.size(), true};
    ExpectedSigners signers = expecting(0);
    signers.hear = [&](const Stamp& heard) { stamp = heard; };
    decrypt({fastest(), threads}, sink, source, keyring_of(identity), said_raw, range, signers);
    return data;
  }

  static Salvaged rescue(ByteView file, Identity& as, unsigned threads = 1) {
    MemorySource source{file};
    return record_of([&](Sink& sink, const DamageReport& report) {
      salvage({fastest(), threads}, sink, source, keyring_of(as), false, report, expecting(0));
    });
  }

  KeyPair pair = KeyPair::generate(fastest(), *find_suite("mdpc-80"));
  KeyRecipient recipient{fastest(), pair.public_key};
  KeyIdentity identity{fastest(), pair.secret_key};
  Stamp stamp;
};

/// Where a trailer starts to spill into the next segment, where the first batch grows, and where a part ends.
std::vector<std::size_t> critical_signed_lengths() {
  std::vector<std::size_t> lengths{0, 1, 10, 11, 4 * part_bytes + 7};
  for (const std::size_t edge :
       {full_piece_bytes - trailer_bytes, full_piece_bytes, 8 * full_piece_bytes - trailer_bytes, 8 * full_piece_bytes,
        part_bytes - full_piece_bytes, 63 * full_piece_bytes, part_bytes, 2 * part_bytes}) {
    lengths.insert(lengths.end(), {edge - 1, edge, edge + 1});
  }
  return lengths;
}

TEST_CASE("signed data of every critical length comes back, at the size that was foretold", "[signing][threads]") {
  SigningParty party;
  for (const std::size_t length : critical_signed_lengths()) {
    CAPTURE(length);
    const auto threads = static_cast<unsigned>(1 + length % 3);
    const Form form{.armored = length == 10 || length == part_bytes};
    const PublicBytes data = Seeded{length}.bytes(length);
    const PublicBytes file = party.sign(data, form, threads);
    REQUIRE(same(party.open(file, {}, false, threads), data));
    REQUIRE(file.size() == ciphertext_bytes(std::array{party.recipient.suite_id()}, length, form, true));
    if (form.armored) { continue; }
    MemorySource source{file};
    const Header header{source};
    const Layout::Size size = size_of_file(header, source);
    REQUIRE((size.least_data_bytes <= length && length <= size.most_data_bytes));
    REQUIRE(size.most_data_bytes - size.least_data_bytes < 16);
  }
}

TEST_CASE("no signed file has a last span that is shorter than a trailer", "[signing]") {
  const Layout layout{0, true};
  for (const std::uint64_t start : {std::uint64_t{0}, std::uint64_t{64 * full_segment_bytes}}) {
    REQUIRE_FALSE(layout.size_of(start + sealed_bytes(trailer_bytes) - 16).has_value());
    REQUIRE(layout.size_of(start + sealed_bytes(trailer_bytes)).has_value());
  }
}

TEST_CASE("each file has an id of its own, and the time of its making", "[signing]") {
  SigningParty party;
  const auto before = static_cast<std::uint64_t>(std::time(nullptr));
  party.open(party.sign({}));
  const Stamp first = party.stamp;
  party.open(party.sign({}));
  REQUIRE((first.file_id != party.stamp.file_id && first.public_key == signer_number(0).public_key()));
  REQUIRE(first.seconds_since_1970() - before < 3600);
}

TEST_CASE("signatures are hedged", "[signing]") { REQUIRE(signer_number(0).sign({}) != signer_number(0).sign({})); }

TEST_CASE("a reader that expects a signer refuses other input before it asks for a key", "[signing]") {
  SigningParty party;
  const FindIdentities never = [](auto /*suite_ids*/, const auto& /*fits*/) { FAIL("a key was asked for"); };
  NullSink nowhere;
  const Engine engine{fastest(), 1};
  for (const Form form : {Form{}, Form{.armored = true}, Form{.raw = true}, Form{.raw = true, .armored = true}}) {
    const PublicBytes file = encrypted(engine, party.recipient, bytes_of("data"), form);
    const auto reason_for = [&](auto read) {
      MemorySource source{file};
      return reason_of([&] { read(source); });
    };
    const ExpectedSigners signers = expecting(0);
    CHECK(reason_for([&](Source& in) { decrypt(engine, nowhere, in, never, form.raw, {}, signers); }) ==
          Reason::not_signed);
    CHECK(reason_for([&](Source& in) { salvage(engine, nowhere, in, never, form.raw, {}, signers); }) ==
          Reason::not_signed);
    CHECK(reason_for([&](Source& in) { verify(engine, in, never, form.raw, {}, signers); }) == Reason::not_signed);
  }
  REQUIRE(text_of(party.open(party.sign(bytes_of("said to be raw")), {}, true)) == "said to be raw");
  REQUIRE(reason_of([&] { party.sign({}, {.raw = true}); }) == Reason::usage);
}

TEST_CASE("a recipient cannot pass spans off as data, or data as spans", "[signing]") {
  SigningParty party;
  const PublicBytes is_signed = party.sign(bytes_of("data"));
  const PublicBytes plain = encrypted({fastest(), 1}, party.recipient, SpanPlan{.data_bytes = 4}.span());
  for (const PublicBytes& file : {is_signed, plain}) {
    MemorySource source{file};
    const Header header{source};
    const std::vector other = header.is_signed() ? std::vector<Extension>{} : std::vector{signed_extension()};
    const PublicBytes forged = spliced(file, 0, header.size(),
                                       encode_header(header.stanzas(), header.open(keyring_of(party.identity)), other));
    REQUIRE(reason_of([&] { decrypted({fastest(), 1}, party.identity, forged); }) == Reason::damaged_segment);
  }
}

TEST_CASE("a header's extension takes a recipient's place, and names a known suite", "[signing]") {
  SigningParty party;
  const std::vector<Recipient*> crowd(max_stanzas, &party.recipient);
  REQUIRE(outcome_of([&] { const BegunFile file{{fastest(), 1}, crowd, true}; }).find("1,023") != std::string::npos);

  const std::array stanzas{make_stanza(party.recipient, PublicBytes(file_key_bytes))};
  const PublicBytes later =
      encode_header(stanzas, PublicBytes(file_key_bytes), std::array{Extension{signed_type.id, {4, 2}}});
  REQUIRE(reason_of([&] { party.open(later); }) == Reason::needs_later_release);
}

TEST_CASE("every rekey keeps the stamp and the signatures", "[signing]") {
  SigningParty party;
  const PublicBytes data = Seeded{1}.bytes(part_bytes + 5);
  const PublicBytes file = party.sign(data);
  party.open(file);
  const Stamp stamp = party.stamp;
  const Engine engine{fastest(), 2};
  for (const RekeyMode mode : {RekeyMode::replace, RekeyMode::add, RekeyMode::full}) {
    MemorySource source{file};
    PublicBytes rekeyed;
    MemorySink sink{rekeyed};
    Rekeying{engine, source, keyring_of(party.identity), std::array<Recipient*, 1>{&party.recipient}, mode}.write(sink);
    REQUIRE((same(party.open(rekeyed), data) && party.stamp.is_same_as(stamp)));
  }
}

TEST_CASE("stray bytes after a signed file keep back only a range that passes its end", "[signing]") {
  SigningParty party;
  const PublicBytes data = Seeded{2}.bytes(part_bytes + 50);
  PublicBytes padded = party.sign(data);
  padded.resize(padded.size() + 2 * Spans::full_bytes);
  REQUIRE(same(party.open(padded, {10, data.size()}), ByteView{data}.subspan(10)));
  REQUIRE(outcome_of([&] { party.open(padded); }).find(fmt::format("holds {} bytes", data.size())) !=
          std::string::npos);
  REQUIRE(outcome_of([&] { party.open(padded, {2 * part_bytes}); }).find("starts in padding") != std::string::npos);
  REQUIRE(same(SigningParty::rescue(padded, party.identity).data, data));
}

TEST_CASE("a salvage finds spans after lost bytes, and behind a damaged header", "[signing][threads]") {
  SigningParty party;
  const PublicBytes data = Seeded{3}.bytes(4 * part_bytes + 9);
  const Salvaged shifted = SigningParty::rescue(spliced(party.sign(data), 1'500'000, 3), party.identity, 2);
  REQUIRE((shifted.lost.size() == 1 && shifted.lost[0].begin == part_bytes && shifted.lost[0].end == 2 * part_bytes));
  REQUIRE(same(ByteView{shifted.data}.subspan(2 * part_bytes), ByteView{data}.subspan(2 * part_bytes)));

  Passphrase passphrase{fastest(), bytes_of("passphrase"), {1, 8}};
  using Reader = std::pair<Recipient*, Identity*>;
  for (const auto& [recipient, identity] :
       {Reader{&party.recipient, &party.identity}, Reader{&passphrase, &passphrase}}) {
    PublicBytes file;
    MemorySink sink{file};
    MemorySource source{bytes_of("data")};
    encrypt({fastest(), 1}, sink, source, std::array{recipient}, {}, &signer_number(0));
    for (std::size_t at = 0; at < 20; ++at) {  // Up to the end of the first stanza's marker.
      CAPTURE(at);
      PublicBytes damaged = file;
      damaged[at] ^= 2;
      REQUIRE(text_of(SigningParty::rescue(damaged, *identity).data) == "data");
    }
    MemorySource whole{file};
    REQUIRE(text_of(SigningParty::rescue(spliced(file, Header{whole}.size() - 9, 2), *identity).data) == "data");
  }

  PublicBytes plain = encrypted({fastest(), 1}, party.recipient, bytes_of("data"));
  plain[9] ^= 2;
  REQUIRE(reason_of([&] { SigningParty::rescue(plain, party.identity); }) == Reason::not_signed);
}

TEST_CASE("a key serves one purpose, and each reader takes the kind that it needs", "[signing]") {
  const KeyPair signing = KeyPair::generate(fastest(), signing_suite);
  const KeyPair other = KeyPair::generate(fastest(), *find_suite("mdpc-80"));
  REQUIRE(signing.secret_key.public_key(fastest()) == signing.public_key);
  PublicBytes unused;
  CHECK(reason_of([&] { KeyRecipient{fastest(), signing.public_key}.encapsulate(Context::stanza, unused); }) ==
        Reason::signing_not_encryption_key);
  CHECK(reason_of([&] { other.secret_key.signer(fastest()); }) == Reason::encryption_not_signing_key);
  SecretKey false_key = signing.secret_key;
  false_key.seed[0] ^= 1;
  CHECK(reason_of([&] { false_key.signer(fastest()); }) == Reason::damaged_key);

  SecretBytes text;
  for (const KeyPair* pair : {&signing, &other}) {
    append(text, key_text(fastest(), pair->public_key));
    append(text, key_text(fastest(), pair->secret_key));
  }
  for (const KeyPair* pair : {&signing, &other}) {
    const Purpose purpose = purpose_of(*pair->public_key.suite);
    MemorySource for_public{text};
    const KeyFile<PublicKey> listed = read_public_keys(fastest(), for_public, purpose);
    CHECK((listed.keys == std::vector{pair->public_key} && listed.skipped.size() == 1));
    MemorySource for_secret{text};
    const KeyFile<StoredKey> held = read_secret_keys(fastest(), for_secret, purpose);
    CHECK((held.keys.size() == 1 && fingerprint_of(held.keys[0]) == pair->secret_key.fingerprint &&
           held.skipped.empty()));
  }
  const SecretBytes alone = key_text(fastest(), signing.public_key);
  MemorySource source{alone};
  CHECK(reason_of([&] { read_public_keys(fastest(), source, Purpose::encryption); }) ==
        Reason::signing_not_encryption_key);
}

TEST_CASE("a fingerprint is read as it is written, and only whole", "[signing]") {
  const Fingerprint fingerprint = signing_suite.fingerprint({});
  const std::string text = fingerprint_text(fingerprint);
  for (const std::string& form : {text, text + "=", " " + text + "\r\n", text + " \"Kim\" (mldsa65-ed25519)"}) {
    CHECK(fingerprint_in(form) == fingerprint);
  }
  for (const std::string& form : {text.substr(7), text.substr(0, 47), text.substr(0, 49), text + "A", text + "!"}) {
    CHECK_FALSE(fingerprint_in(form).has_value());
  }
}

}  // namespace
}  // namespace mdpc::internal::test
