// The public header, and nothing else, as an outside program sees it.
#include <fstream>
#include <optional>
#include <sstream>

#include "mdpc/mdpc.hpp"
#include "mdpc/research.hpp"
#include "tests/unit/catch2.hpp"

namespace {

template <typename Action>
int status_of(Action action) {
  try {
    action();
  } catch (const mdpc::Error& error) { return static_cast<int>(error.failure()); }
  return 0;
}

/// The reason for which `action` fails. Its message must not speak of the command, which this program does not have.
template <typename Action>
std::optional<mdpc::Reason> reason_for(Action action) {
  try {
    action();
  } catch (const mdpc::Error& error) {
    const std::string message = error.what();
    CAPTURE(message);
    for (const char* advice : {" -i", " -o", " --raw", " --salvage", " --armor", " --allow", "`mdpc "}) {
      CHECK(message.find(advice) == std::string::npos);
    }
    return error.reason();
  }
  return std::nullopt;
}

std::ifstream example(const std::string& name) { return std::ifstream{MDPC_VECTORS "/" + name, std::ios::binary}; }

}  // namespace

TEST_CASE("the library's keys and ciphertexts come back whole in every form", "[library]") {
  const mdpc::Options options{.armor = GENERATE(false, true), .raw = GENERATE(false, true), .threads = 2};
  const auto made = mdpc::SecretKey::generate("bike-l1");
  std::stringstream secret_text;
  std::stringstream public_text;
  made.write(secret_text);
  made.public_key().write(public_text);
  const std::vector<mdpc::PublicKey> recipients = mdpc::PublicKey::read(public_text);
  CHECK(recipients.at(0).suite() == "bike-l1");
  CHECK(recipients.at(0).fingerprint() == made.public_key().fingerprint());

  std::istringstream data{std::string(1'000'000, 'x')};
  data.exceptions(std::ios::failbit);  // Its end must not count as a failure.
  std::stringstream ciphertext;
  std::ostringstream back;
  mdpc::encrypt(ciphertext, data, recipients, options);
  CHECK(ciphertext.str().starts_with("-----BEGIN") == options.armor);
  mdpc::decrypt(back, ciphertext, mdpc::SecretKey::read(secret_text), options);
  CHECK((back.str() == data.str()));
}

TEST_CASE("the library locks keys and encrypts to passphrases", "[library]") {
  std::stringstream locked;
  mdpc::SecretKey::generate().write(locked, "open");
  CHECK(locked.str().starts_with("-----BEGIN MDPC LOCKED SECRET KEY-----"));
  CHECK(status_of([&] { mdpc::SecretKey::read(locked); }) == 3);
  std::ifstream key_file = example("keys/locked.key");
  CHECK(mdpc::SecretKey::read(key_file, "café au lait").size() == 1);

  std::istringstream data{"diary"};
  std::stringstream ciphertext;
  std::ostringstream back;
  mdpc::encrypt_with_passphrase(ciphertext, data, "open");
  mdpc::decrypt_with_passphrase(back, ciphertext, "open");
  CHECK(back.str() == "diary");
}

TEST_CASE("the library's failures have the command's statuses", "[library]") {
  const auto key = mdpc::SecretKey::generate("bike-l1");
  std::stringstream output;
  std::istringstream text{"not a ciphertext"};
  std::ifstream missing = example("missing");
  std::ifstream directory = example("keys");
  std::ifstream foreign = example("size-0.mdpc");
  std::ofstream full{"/dev/full"};
  CHECK(status_of([&] { mdpc::encrypt(output, missing, {key.public_key()}); }) == 1);
  CHECK(status_of([&] { mdpc::encrypt(output, directory, {key.public_key()}); }) == 1);
  CHECK(status_of([&] { mdpc::decrypt(output, text, {key}); }) == 4);
  CHECK(status_of([&] { mdpc::encrypt(full, text, {key.public_key()}); }) == 1);
  CHECK(status_of([&] { mdpc::encrypt(output, text, {}); }) == 2);
  CHECK(status_of([&] { mdpc::encrypt_with_passphrase(output, text, ""); }) == 2);
  CHECK(status_of([&] { mdpc::SecretKey::generate("rsa"); }) == 2);
  CHECK(status_of([&] { mdpc::decrypt(output, foreign, {key}); }) == 3);
}

TEST_CASE("the library says why a ciphertext does not open", "[library]") {
  using enum mdpc::Reason;
  std::ifstream key_file = example("keys/bike-l1-x25519.key");
  const std::vector<mdpc::SecretKey> keys = mdpc::SecretKey::read(key_file);
  const auto reason_for_input = [&](std::istream&& input) {
    std::ostringstream data;
    return reason_for([&] { mdpc::decrypt(data, input, keys); });
  };
  const std::vector<std::pair<std::string, std::optional<mdpc::Reason>>> files{
      {"size-1.mdpc", std::nullopt},
      {"missing", other},
      {"empty.mdpc", empty_input},
      {"raw-bike-l1-x25519.bin", not_mdpc},
      {"keys/bike-l1.key", wrong_kind},
      {"suite-bike-l3.mdpc", no_key_fits},
      {"passphrase.mdpc", no_key_fits},
      {"line-ends-converted.mdpc", saved_as_text},
      {"armor-stray-character.txt", damaged_armor},
      {"armor-line-lost.txt", damaged_header},
      {"header-tag-flipped.mdpc", damaged_header},
      {"segment-text-flipped.mdpc", damaged_segment},
      {"header-cut.mdpc", cut_short},
      {"cut-at-segment-end.mdpc", cut_short},
      {"armor-no-end.txt", cut_short},
      {"version-2.mdpc", needs_later_release},
      {"unknown-critical-stanza.mdpc", needs_later_release},
      {"too-many-stanzas.mdpc", past_limit},
  };
  for (const auto& file : files) {
    CAPTURE(file.first);
    CHECK(reason_for_input(example(file.first)) == file.second);
  }
  CHECK(reason_for_input(std::istringstream{"age-encryption.org/v1\n"}) == foreign_format);

  std::ostringstream data;
  std::ifstream foreign = example("size-1.mdpc");
  CHECK(reason_for([&] { mdpc::decrypt(data, foreign, {mdpc::SecretKey::generate("bike-l1-x25519")}); }) ==
        no_key_fits);
  std::ifstream locked = example("passphrase.mdpc");
  CHECK(reason_for([&] { mdpc::decrypt_with_passphrase(data, locked, "tea"); }) == wrong_passphrase);
  CHECK(reason_for([&] { mdpc::encrypt_with_passphrase(data, locked, ""); }) == empty_passphrase);
}

TEST_CASE("the library says why a key cannot be read", "[library]") {
  using enum mdpc::Reason;
  const auto reason_for_key = [](std::istream&& text, std::string_view passphrase = {}) {
    return reason_for([&] { mdpc::SecretKey::read(text, passphrase); });
  };
  CHECK(reason_for_key(example("keys/locked.key")) == passphrase_needed);
  CHECK(reason_for_key(example("keys/locked.key"), "tea") == wrong_passphrase);
  CHECK(reason_for_key(example("keys/mistyped.key")) == damaged_key);
  CHECK(reason_for_key(example("keys/begin-lost.key")) == damaged_armor);
  CHECK(reason_for_key(example("keys/bike-l1.key.pub")) == wrong_kind);
  CHECK(reason_for_key(example("size-1.mdpc")) == wrong_kind);
  CHECK(reason_for_key(std::istringstream{"ssh-ed25519 AAAA"}) == foreign_format);
  CHECK(reason_for_key(std::istringstream{"prose"}) == not_mdpc);
  std::ifstream secret = example("keys/bike-l1.key");
  CHECK(reason_for([&] { mdpc::PublicKey::read(secret); }) == wrong_kind);
}

TEST_CASE("the library has the command's rules for recipients", "[library]") {
  const mdpc::PublicKey current = mdpc::SecretKey::generate("bike-l1").public_key();
  const mdpc::PublicKey paper = mdpc::SecretKey::generate("mdpc-80").public_key();
  const auto length_for = [](const std::vector<mdpc::PublicKey>& recipients) {
    std::istringstream data;
    std::ostringstream ciphertext;
    mdpc::encrypt(ciphertext, data, recipients);
    return ciphertext.str().size();
  };
  CHECK(length_for({current, paper, current}) == length_for({current, paper}));
  CHECK(length_for({current, paper}) > length_for({current}));
  std::stringstream stream;
  CHECK(status_of([&] { mdpc::encrypt(stream, stream, {current, current}, {.raw = true}); }) == 2);

  CHECK(mdpc::cautions({current}).empty());
  const std::vector<std::string> cautions = mdpc::cautions({paper, current, paper});
  REQUIRE(cautions.size() == 1);
  CHECK(cautions[0].starts_with("mdpc-80 is for study"));
}

TEST_CASE("the library tells of a skipped key, and refuses an unfit passphrase", "[library]") {
  const auto key = mdpc::SecretKey::generate("bike-l1");
  std::stringstream list;
  list << "age1" << std::string(58, 'q') << '\n';
  key.public_key().write(list);
  key.public_key().write(list);
  const std::vector<std::string> cautions = mdpc::cautions(mdpc::PublicKey::read(list));
  REQUIRE(cautions.size() == 1);
  CHECK(cautions[0].find("line 1: this is an age key") != std::string::npos);

  std::stringstream stream;
  for (const char* unfit : {"-----BEGIN MDPC SECRET KEY-----", "kettle\U000E0999"}) {
    CHECK(status_of([&] { key.write(stream, unfit); }) == 2);
    CHECK(status_of([&] { mdpc::encrypt_with_passphrase(stream, stream, unfit); }) == 2);
  }
}

TEST_CASE("the library lists the suites", "[library]") {
  const std::vector<mdpc::Suite> suites = mdpc::suites();
  const auto found = std::ranges::find(suites, true, &mdpc::Suite::is_default);
  REQUIRE(found != suites.end());
  CHECK(found->name == "bike-l3-x25519");
  CHECK(found->standing == "current");
}

#if MDPC_RESEARCH
TEST_CASE("the library's research suites must be allowed, but for decrypting", "[library]") {
  CHECK(status_of([] { mdpc::SecretKey::generate("qc-mceliece-80"); }) == 2);
  const auto key = mdpc::SecretKey::generate("qc-mceliece-80", true);
  std::istringstream data{"data"};
  std::stringstream ciphertext;
  std::ostringstream back;
  CHECK(status_of([&] { mdpc::encrypt(ciphertext, data, {key.public_key()}); }) == 2);
  CHECK(reason_for([&] { mdpc::cautions({key.public_key()}); }) == mdpc::Reason::research_suite);
  mdpc::encrypt(ciphertext, data, {key.public_key()}, {.allow_insecure = true});
  mdpc::decrypt(back, ciphertext, {key});
  CHECK(back.str() == "data");
}

TEST_CASE("plain Niederreiter brings a message back", "[library]") {
  namespace plain = mdpc::niederreiter;
  const std::string suite = GENERATE("mdpc-80", "mdpc-128", "mdpc-80-n3", "mdpc-128-n4");
  const auto key = mdpc::SecretKey::generate(suite, true);
  const mdpc::PublicKey public_key = key.public_key();
  const std::size_t bytes = plain::message_bytes(public_key);
  CHECK((suite != "mdpc-80" || bytes == 86));
  std::vector<std::uint8_t> message(bytes, 0xA7);
  std::vector<std::uint8_t> ciphertext = plain::encrypt(public_key, message);
  CHECK(plain::decrypt(key, ciphertext) == message);

  ciphertext[0] ^= 1;
  CHECK(status_of([&] { plain::decrypt(key, ciphertext); }) == 3);
  ciphertext.pop_back();
  CHECK(status_of([&] { plain::decrypt(key, ciphertext); }) == 4);
  message.pop_back();
  CHECK(status_of([&] { plain::encrypt(public_key, message); }) == 2);
  CHECK(status_of([] { plain::message_bytes(mdpc::SecretKey::generate("bike-l1").public_key()); }) == 2);
}
#endif

TEST_CASE("the library signs, and insists on a signer", "[library]") {
  const auto reader = mdpc::SecretKey::generate("bike-l1");
  std::stringstream key_text;
  mdpc::SecretKey::generate_signing().write(key_text);
  const mdpc::SecretKey signer = mdpc::SecretKey::read(key_text).at(0);
  REQUIRE((signer.is_signing() && signer.public_key().is_signing() && !reader.is_signing()));

  const std::string data(1'100'000, 'x');
  std::istringstream input{data};
  std::stringstream file;
  mdpc::sign_and_encrypt(file, input, signer, {reader.public_key()}, {.armor = true, .threads = 2});
  std::ostringstream back;
  const auto open = [&](const std::string& ciphertext, const mdpc::Signers& signers) {
    std::istringstream source{ciphertext};
    back.str("");
    return mdpc::decrypt_from(back, source, signers, {signer, reader});
  };
  const mdpc::Signers by_key{{signer.public_key()}};
  for (const mdpc::Signers& signers : {by_key, mdpc::Signers::with_fingerprints({signer.public_key().fingerprint()}),
                                       mdpc::Signers::anyone_or_nobody()}) {
    const mdpc::Stamp stamp = open(file.str(), signers).value();
    CHECK((back.str() == data && stamp.signer.fingerprint() == signer.public_key().fingerprint()));
    CHECK((stamp.file_id.size() == 64 && stamp.time > 1'700'000'000));
  }
  back.str("");
  mdpc::decrypt(back, file, {reader});
  CHECK(back.str() == data);

  const mdpc::Signers stranger{{mdpc::SecretKey::generate("mldsa65-ed25519").public_key()}};
  CHECK(reason_for([&] { open(file.str(), stranger); }) == mdpc::Reason::other_signer);
  CHECK((status_of([&] { open(file.str(), stranger); }) == 6 && back.str().empty()));
  std::ostringstream plain;
  mdpc::encrypt(plain, input, {reader.public_key()});
  CHECK(reason_for([&] { open(plain.str(), by_key); }) == mdpc::Reason::not_signed);
  CHECK(!open(plain.str(), mdpc::Signers::anyone_or_nobody()).has_value());

  std::ifstream key_file = example("../signed/keys/reader.key");
  std::ifstream forged = example("../signed/data-flipped.mdpc");
  CHECK(reason_for([&] { mdpc::decrypt(back, forged, mdpc::SecretKey::read(key_file)); }) ==
        mdpc::Reason::damaged_signature);
}

TEST_CASE("the library signs for a passphrase", "[library]") {
  const auto signer = mdpc::SecretKey::generate_signing();
  std::istringstream input{"data"};
  std::stringstream file;
  mdpc::sign_and_encrypt_with_passphrase(file, input, signer, "passphrase");
  std::ostringstream back;
  CHECK(mdpc::decrypt_from_with_passphrase(back, file, mdpc::Signers{{signer.public_key()}}, "passphrase").has_value());
  CHECK(back.str() == "data");
}

TEST_CASE("the library refuses keys of the wrong kind, and an empty list of signers", "[library]") {
  const auto reader = mdpc::SecretKey::generate("bike-l1");
  const auto signer = mdpc::SecretKey::generate_signing();
  std::istringstream input{"data"};
  std::ostringstream out;
  constexpr auto wrong_kind = mdpc::Reason::wrong_kind;
  CHECK(reason_for([&] { mdpc::encrypt(out, input, {signer.public_key()}); }) == wrong_kind);
  CHECK(reason_for([&] { mdpc::sign_and_encrypt(out, input, reader, {reader.public_key()}); }) == wrong_kind);
  CHECK(reason_for([&] { mdpc::decrypt(out, input, {signer}); }) == wrong_kind);
  CHECK(reason_for([&] { const mdpc::Signers signers{{reader.public_key()}}; }) == wrong_kind);
  CHECK(status_of([&] { mdpc::sign_and_encrypt(out, input, signer, {reader.public_key()}, {.raw = true}); }) == 2);
  CHECK(status_of([&] { const mdpc::Signers signers{std::vector<mdpc::PublicKey>{}}; }) == 2);
  CHECK(status_of([&] { mdpc::Signers::with_fingerprints({"SHA256:short"}); }) == 2);
  CHECK(out.str().empty());
}
