// Keys, passphrases and cautions through the C header.
#include "tests/unit/c_support.hpp"

namespace mdpc::c_test {
namespace {

Report described(const mdpc_keys* keys) {
  Report report;
  must(mdpc_keys_describe, keys, report.out());
  return report;
}

template <typename Write>
std::string written(Write write, const mdpc_keys* keys) {
  Buffer text;
  must(write, keys, text.out());
  return bytes_in(text);
}

std::vector<std::string> cautions_for(const mdpc_options* options) {
  Report report;
  must(mdpc_cautions, options, report.out());
  std::vector<std::string> lines;
  while (const char* line = mdpc_report_warning(report, lines.size())) { lines.emplace_back(line); }
  return lines;
}

TEST_CASE("C: a new key keeps its name and its fingerprint through its texts", "[c]") {
  const bool signs = GENERATE(false, true);
  Keys made;
  signs ? must(mdpc_keys_generate_signing, made.out(), "Zoë")
        : must(mdpc_keys_generate, made.out(), nullptr, "Zoë", 0U);
  const Report first = described(made);
  const Report secret = described(secret_keys(written(mdpc_keys_write_secret, made)));
  const Report open = described(public_keys(written(mdpc_keys_write_public, made)));
  CHECK(fact(first, 0, "suite") == (signs ? "mldsa65-ed25519" : "bike-l3-x25519"));
  CHECK(fact(first, 0, "fingerprint").starts_with("SHA256:"));
  CHECK(fact(secret, 0, "kind") == "secret_key");
  CHECK(fact(open, 0, "kind") == "public_key");
  for (const Report* report : {&secret, &open}) {
    CHECK(mdpc_report_count(*report) == 1);
    CHECK(fact(*report, 0, "name") == "Zoë");
    CHECK(fact(*report, 0, "purpose") == (signs ? "signing" : "encryption"));
    CHECK(fact(*report, 0, "fingerprint") == fact(first, 0, "fingerprint"));
  }
  CHECK(call(mdpc_keys_generate, made.out(), nullptr, "two\nlines", 0U).is(MDPC_USAGE, "one line"));
  CHECK(call(mdpc_keys_generate, made.out(), "rsa", nullptr, 0U).is(MDPC_USAGE, "no suite"));
}

TEST_CASE("C: a handle holds all the keys of a file, and each can be had alone", "[c]") {
  const Keys several = secret_keys(vector_file("keys/several.key"));
  const Report all = described(several);
  REQUIRE(mdpc_report_count(all) == 2);
  CHECK(fact(all, 0, "name") == "old laptop");
  CHECK(mdpc_report_count(described(secret_keys(written(mdpc_keys_write_secret, several)))) == 2);

  const Keys halves = public_keys(written(mdpc_keys_write_public, several));
  const Options to_both = plain_options();
  must(mdpc_options_encrypt_to, to_both, halves);
  const std::string ciphertext = encrypted(to_both, "for both");
  Keys one;
  for (const std::size_t index : {0U, 1U}) {
    must(mdpc_keys_select, halves, one.out(), index);
    CHECK(fact(described(one), 0, "fingerprint") == fact(all, index, "fingerprint"));
    must(mdpc_keys_select, several, one.out(), index);
    CHECK(fact(described(one), 0, "fingerprint") == fact(all, index, "fingerprint"));
    const Options alone = plain_options();
    must(mdpc_options_decrypt_with, alone, one);
    CHECK(decrypted(alone, ciphertext) == "for both");
  }
  CHECK(call(mdpc_keys_select, several, one.out(), 2U).is(MDPC_USAGE, "the last is 1"));
}

TEST_CASE("C: a locked key needs its passphrase, in any normal form", "[c]") {
  const std::string locked = vector_file("keys/locked.key");
  const auto unlocking = [&](std::string_view passphrase) {
    return call(mdpc_keys_read_secret, Keys{}.out(), locked.data(), locked.size(), passphrase.data(),
                passphrase.size());
  };
  CHECK(unlocking({}).is(MDPC_NO_MATCH, MDPC_REASON_PASSPHRASE_NEEDED));
  CHECK(unlocking("caf\u00E9 au lait").is(MDPC_OK));
  CHECK(unlocking("cafe\u0301 au lait").is(MDPC_OK));
  CHECK(unlocking("caf\u00E9 au lait\n").is(MDPC_NO_MATCH, MDPC_REASON_WRONG_PASSPHRASE));
  CHECK(unlocking({"caf\u00E9 au lait\0x", 15}).is(MDPC_NO_MATCH, MDPC_REASON_WRONG_PASSPHRASE));

  const Keys key = secret_keys(reader_text());
  Buffer text;
  CHECK(call(mdpc_keys_write_locked, key, text.out(), nullptr, 0U).is(MDPC_USAGE, MDPC_REASON_EMPTY_PASSPHRASE));
  CHECK(call(mdpc_keys_write_locked, key, text.out(), "a\U000E0999", 5U).is(MDPC_USAGE, "Unicode"));
  must(mdpc_keys_write_locked, key, text.out(), "a\0b", 3U);
  CHECK(bytes_in(text).starts_with("-----BEGIN MDPC LOCKED SECRET KEY-----"));
  CHECK(written(mdpc_keys_write_secret, secret_keys(bytes_in(text), {"a\0b", 3})) == reader_text());
}

TEST_CASE("C: a file is for a passphrase or for keys, and a reader may have both", "[c]") {
  const Options phrase = plain_options();
  must(mdpc_options_set_passphrase, phrase, "a longer one that is replaced", 29U);
  must(mdpc_options_set_passphrase, phrase, "caf\u00E9", 5U);
  const std::string ciphertext = encrypted(phrase, "diary");

  const Options both = for_decrypting();
  CHECK(try_decrypting(both, ciphertext).is(MDPC_NO_MATCH, MDPC_REASON_NO_KEY_FITS));
  must(mdpc_options_set_passphrase, both, "cafe\u0301", 6U);
  CHECK(decrypted(both, ciphertext) == "diary");
  CHECK(decrypted(both, encrypted(for_encrypting(), "letter")) == "letter");
  CHECK(try_decrypting(both, vector_file("passphrase.mdpc")).is(MDPC_NO_MATCH, MDPC_REASON_WRONG_PASSPHRASE));

  Buffer none;
  must(mdpc_options_set_passphrase, phrase, "-----BEGIN MDPC SECRET KEY-----", 31U);
  CHECK(call(mdpc_encrypt_buffer, phrase, none.out(), "", 0U).is(MDPC_USAGE, "armor marker"));
  must(mdpc_options_encrypt_to, phrase, secret_keys(reader_text()));
  CHECK(call(mdpc_encrypt_buffer, phrase, none.out(), "", 0U).is(MDPC_USAGE, "not both"));
  CHECK(call(mdpc_options_set_passphrase, both, "", 0U).is(MDPC_USAGE, MDPC_REASON_EMPTY_PASSPHRASE));
}

TEST_CASE("C: keys of the other purpose are passed over, and the wrong kind is refused", "[c]") {
  const Keys mine = secret_keys(signer_text() + reader_text());
  const Options sealing = plain_options();
  must(mdpc_options_encrypt_to, sealing, mine);
  must(mdpc_options_sign_with, sealing, mine);
  CHECK(cautions_for(sealing).empty());
  const Options opening = plain_options();
  must(mdpc_options_decrypt_with, opening, mine);
  must(mdpc_options_expect_signers, opening, mine);
  CHECK(decrypted(opening, encrypted(sealing, "mine")) == "mine");

  const auto is_refused = [](auto setter, const mdpc_keys* keys) {
    return call(setter, plain_options(), keys).is(MDPC_DAMAGED, MDPC_REASON_WRONG_KIND);
  };
  const Keys halves = public_keys(written(mdpc_keys_write_public, mine));
  CHECK(is_refused(mdpc_options_encrypt_to, secret_keys(signer_text())));
  CHECK(is_refused(mdpc_options_decrypt_with, secret_keys(signer_text())));
  CHECK(is_refused(mdpc_options_sign_with, secret_keys(reader_text())));
  CHECK(is_refused(mdpc_options_expect_signers, secret_keys(reader_text())));
  CHECK(is_refused(mdpc_options_decrypt_with, halves));
  CHECK(is_refused(mdpc_options_sign_with, halves));
  CHECK(call(mdpc_keys_write_secret, halves, Buffer{}.out()).is(MDPC_DAMAGED, MDPC_REASON_WRONG_KIND));

  must(mdpc_options_sign_with, sealing, mine);
  CHECK(call(mdpc_options_sign_with, sealing, secret_keys(vector_file("../signed/keys/other.key")))
            .is(MDPC_USAGE, "one signer"));
}

TEST_CASE("C: a new passphrase is one that the command could be given", "[c]") {
  const Keys keys = secret_keys(reader_text());
  for (const std::string& phrase :
       {std::string{"abc\n"}, std::string{"abc\r"}, std::string{"a\nb"}, std::string(65537, 'a')}) {
    const Options options = plain_options();
    must(mdpc_options_set_passphrase, options, phrase.data(), phrase.size());
    CHECK(call(mdpc_encrypt_buffer, options, Buffer{}.out(), "x", 1U).is(MDPC_USAGE, "a new passphrase"));
    CHECK(call(mdpc_keys_write_locked, keys, Buffer{}.out(), phrase.data(), phrase.size())
              .is(MDPC_USAGE, "a new passphrase"));
  }
}

TEST_CASE("C: the cautions name a weak suite, a skipped key and a signing key", "[c]") {
  const Keys listed = public_keys("age1" + std::string(58, 'q') + "\n" + vector_file("keys/mdpc-80.key.pub") +
                                  vector_file("../signed/keys/signer.key.pub"));
  CHECK(std::string_view{mdpc_report_warning(described(listed), 0)}.starts_with("a file of keys: line 1"));
  const Options options = for_encrypting();
  CHECK(cautions_for(options).empty());
  must(mdpc_options_encrypt_to, options, listed);
  const std::vector<std::string> lines = cautions_for(options);
  REQUIRE(lines.size() == 3);
  CHECK(lines[0].find("this is an age key") != std::string::npos);
  CHECK(lines[1].find("this is a signing key") != std::string::npos);
  CHECK(lines[2].starts_with("mdpc-80 is for study"));
}

TEST_CASE("C: the suites are listed, and those for research must be allowed", "[c]") {
  Report suites;
  must(mdpc_suites, suites.out());
  std::vector<std::string> defaults;
  bool has_research = false;
  for (std::size_t i = 0; i < mdpc_report_count(suites); ++i) {
    if (mdpc_report_number(suites, i, "default") == 1) { defaults.push_back(fact(suites, i, "name")); }
    has_research = has_research || fact(suites, i, "standing") == "research";
  }
  CHECK(defaults == std::vector<std::string>{"bike-l3-x25519"});
  REQUIRE(has_research == (MDPC_RESEARCH != 0));
  if (!has_research) { return; }

  Keys key;
  const Outcome refused = call(mdpc_keys_generate, key.out(), "mdpc-80-n3", nullptr, 0U);
  CHECK(refused.is(MDPC_USAGE, MDPC_REASON_RESEARCH_SUITE));
  CHECK(refused.is(MDPC_USAGE, "add MDPC_ALLOW_INSECURE"));
  must(mdpc_keys_generate, key.out(), "mdpc-80-n3", nullptr, MDPC_ALLOW_INSECURE);
  const Options sealing = plain_options();
  must(mdpc_options_encrypt_to, sealing, key);
  CHECK(call(mdpc_cautions, sealing, Report{}.out()).is(MDPC_USAGE, MDPC_REASON_RESEARCH_SUITE));
  CHECK(call(mdpc_encrypt_buffer, sealing, Buffer{}.out(), "", 0U).is(MDPC_USAGE, MDPC_REASON_RESEARCH_SUITE));
  must(mdpc_options_set_flags, sealing, MDPC_ALLOW_INSECURE);
  const Options opening = plain_options();
  must(mdpc_options_decrypt_with, opening, key);
  CHECK(decrypted(opening, encrypted(sealing, "study")) == "study");
}

}  // namespace
}  // namespace mdpc::c_test
