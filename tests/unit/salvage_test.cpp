// Salvaging and verifying whole files: broken armor, damaged headers and raw messages.
#include "core/kem/catalogue.hpp"
#include "formats/check.hpp"
#include "formats/file/payload.hpp"
#include "formats/keys/key_identity.hpp"
#include "formats/keys/key_recipient.hpp"
#include "formats/message/passphrase.hpp"
#include "tests/salvaged.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

/// Data for three keys, of which the second is ours.
class Backup {
 public:
  static constexpr std::size_t stanza_bytes = 4 + 601 + 80;
  static constexpr std::size_t own_stanza = 10 + stanza_bytes;
  static constexpr std::size_t tag = 10 + 3 * stanza_bytes;
  static constexpr std::size_t nonce = tag + header_tag_bytes + check_bytes;

  explicit Backup(std::size_t data_bytes, Form form = {}) : data{Seeded{data_bytes}.bytes(data_bytes)}, form_{form} {
    KeyRecipient own{fastest(), pair_.public_key};
    KeyRecipient other{fastest(), KeyPair::generate(fastest(), *pair_.public_key.suite).public_key};
    const std::vector<Recipient*> recipients{&other, &own, &other};
    MemorySink sink{file};
    MemorySource source{data};
    encrypt(engine_, sink, source, form.raw ? std::span{recipients}.subspan(1, 1) : recipients, form);
  }

  Salvaged salvage(ByteView damaged) {
    Trickle source{damaged, 50000, damaged.size()};
    return salvaged_file(engine_, identity_, source, form_.raw);
  }

  std::string refusal_of(ByteView damaged) {
    return outcome_of([&] { salvage(damaged); });
  }

  /// The number of complaints.
  std::size_t verify(ByteView damaged) {
    std::size_t count = 0;
    MemorySource source{damaged};
    internal::verify(engine_, source, keyring_of(identity_), form_.raw,
                     {[&](Range /*lost*/) { ++count; }, [&](const Error& /*flaw*/) { ++count; }});
    return count;
  }

  std::optional<Reason> decrypt(ByteView damaged) {
    return reason_of([&] { decrypted(engine_, identity_, damaged, form_.raw); });
  }

  PublicBytes flipped(std::size_t at, PublicBytes bytes = {}) const {
    if (bytes.empty()) { bytes = file; }
    bytes.at(at) ^= 0x02;
    return bytes;
  }

  PublicBytes data;
  PublicBytes file;

 private:
  Form form_;
  Engine engine_{fastest(), 2};
  KeyPair pair_ = KeyPair::generate(fastest(), *find_suite("mdpc-80"));
  KeyIdentity identity_{fastest(), pair_.secret_key};
};

TEST_CASE("each form is silent when intact, and loses nothing to stray bytes", "[salvage]") {
  for (const Form form : {Form{}, Form{.raw = true}}) {
    for (const std::size_t size : {std::size_t{0}, std::size_t{100}, 2 * full_piece_bytes}) {
      Backup backup{size, form};
      REQUIRE((backup.salvage(backup.file).is_silent() && backup.verify(backup.file) == 0));
      for (const PublicBytes& tail : {PublicBytes(1), PublicBytes(16), Seeded{1}.bytes(40000)}) {
        const PublicBytes padded = spliced(backup.file, backup.file.size(), 0, tail);
        REQUIRE(backup.salvage(padded).data == backup.data);
        REQUIRE((backup.decrypt(padded) == Reason::stray_bytes && backup.verify(padded) == 1));
      }
    }
  }
}

TEST_CASE("a broken line of armor costs its own segment at most", "[salvage][threads]") {
  const std::vector<std::pair<std::size_t, std::string_view>> edits{{0, "!"}, {0, "=="}, {0, "-"}, {1, ""}, {2, ""},
                                                                    {3, ""},  {0, "A"},  {1, "#"}, {65, ""}};
  // The three lengths end the base64 in each way. In the long file, one thread reads while another reports.
  for (const std::size_t size : {3 * full_piece_bytes, 3 * full_piece_bytes + 16, 90 * full_piece_bytes + 32}) {
    Backup backup{size, {.armored = true}};
    const std::size_t index = size / full_piece_bytes - 1 - size / 16 % 2;
    const std::size_t line = (Backup::nonce + index * full_segment_bytes + 8000) / 48;
    for (const auto& [removed, added] : std::span{edits}.first(index < 3 ? edits.size() : edits.size() / stride)) {
      CAPTURE(size, removed, added);
      const PublicBytes text =
          spliced(backup.file, text_of(backup.file).find('\n', 65 * line) + 9, removed, bytes_of(added));
      const bool is_harmless = removed == 0 && added != "A";
      const Salvaged result = backup.salvage(text);
      const PublicBytes zeros(is_harmless ? 0 : full_piece_bytes);
      REQUIRE(result.data == spliced(backup.data, index * full_piece_bytes, zeros.size(), zeros));
      REQUIRE((result.mentions("line ") && !result.mentions("stray") && backup.verify(text) != 0));
    }
  }
}

TEST_CASE("armor that ends badly keeps its data", "[salvage]") {
  Backup backup{100, {.armored = true}};
  const std::size_t end = text_of(backup.file).rfind("-----END");
  for (const PublicBytes& text : {spliced(backup.file, end, 100), spliced(backup.file, 0, 0, backup.file)}) {
    const Salvaged result = backup.salvage(text);
    REQUIRE((result.data == backup.data && result.lost.empty() && !result.flaws.empty()));
  }
}

TEST_CASE("any damage to a header that spares our stanza costs nothing", "[salvage]") {
  Backup backup{100};
  const auto check = [&](const PublicBytes& damaged) {
    const Salvaged result = backup.salvage(damaged);
    REQUIRE((result.data == backup.data && result.mentions("its header is damaged")));
    REQUIRE(error_of([&] { backup.verify(damaged); }).value().failure() == Failure::damaged);
  };
  for (const std::size_t start : {std::size_t{0}, Backup::own_stanza - 10, Backup::tag + 22}) {
    for (std::size_t at = start; at < start + 14; ++at) {
      CAPTURE(at);
      check(backup.flipped(at));
    }
  }
  check(backup.flipped(Backup::own_stanza + Backup::stanza_bytes));
  check(spliced(backup.file, 0, 512, PublicBytes(512)));
  check(spliced(backup.file, 0, 300));
  check(spliced(backup.file, 300, 0, Seeded{2}.bytes(5000)));
  check(spliced(backup.file, Backup::tag - 100, 7));

  // Whoever changes it on purpose can make the check right.
  const PublicBytes altered = backup.flipped(Backup::tag);
  const std::size_t checked = Backup::nonce - check_bytes;
  check(spliced(altered, checked, check_bytes, check_of(ByteView{altered}.first(checked))));
}

TEST_CASE("a header and segments may both be damaged, in a long file or in armor", "[salvage]") {
  Backup backup{80 * full_piece_bytes};
  const Salvaged result = backup.salvage(spliced(backup.flipped(0), Backup::nonce + 100, 1));
  REQUIRE(result.data == spliced(backup.data, 0, full_piece_bytes, PublicBytes(full_piece_bytes)));

  Backup armored{2 * full_piece_bytes, {.armored = true}};
  REQUIRE(armored.salvage(spliced(armored.file, text_of(armored.file).find('\n', 200) + 5, 1)).data == armored.data);
}

TEST_CASE("a passphrase's stanza is used, with or without its marker", "[salvage]") {
  const Engine engine{fastest(), 1};
  Passphrase passphrase{fastest(), bytes_of("passphrase"), {1, 8}};
  const PublicBytes file = encrypted(engine, passphrase, bytes_of("data"));
  for (const PublicBytes& damaged : {spliced(file, 8, 1), spliced(file, 10, 4, bytes_of("????"))}) {
    MemorySource source{damaged};
    REQUIRE(text_of(salvaged_file(engine, passphrase, source).data) == "data");
  }
}

TEST_CASE("a salvage says why it cannot get past a header", "[salvage]") {
  Backup backup{100};
  const auto says = [&](ByteView damaged, std::string_view words) {
    const std::string refusal = backup.refusal_of(damaged);
    CAPTURE(refusal);
    REQUIRE((refusal.starts_with("4: ") && refusal.find(words) != std::string::npos));
  };
  says(backup.flipped(Backup::own_stanza + 650), "No stanza that is left");
  says(ByteView{backup.file}.first(Backup::own_stanza + 100), "No stanza that is left");
  says(backup.flipped(Backup::nonce, backup.flipped(20)), "the nonce");
  says(backup.flipped(7, backup.flipped(20)), "upgrade mdpc");
  says(ByteView{backup.file}.first(Backup::nonce + 3), "just after its header");
  says(bytes_of("a letter"), "not an mdpc file");
  // The next file on a tape is not taken for this one.
  says(spliced(backup.file, 0, 0, Backup{5}.flipped(20)), "No stanza that is left");

  // With a right check, an id that changes the file's meaning is no damage.
  const PublicBytes later = spliced(backup.file, 10, 1, PublicBytes{0x90});
  const std::size_t checked = Backup::nonce - check_bytes;
  says(spliced(later, checked, check_bytes, check_of(ByteView{later}.first(checked))), "upgrade");
}

TEST_CASE("what a search for identities throws is passed on", "[salvage]") {
  struct Interrupted {};
  const Backup backup{100};
  const FindIdentities interrupt = [](auto&&... /*arguments*/) { throw Interrupted{}; };
  for (const PublicBytes& file : {backup.file, backup.flipped(20)}) {
    MemorySource source{file};
    NullSink nowhere;
    REQUIRE_THROWS_AS(salvage({fastest(), 1}, nowhere, source, interrupt, false, {}), Interrupted);
  }
}

}  // namespace
}  // namespace mdpc::internal::test
