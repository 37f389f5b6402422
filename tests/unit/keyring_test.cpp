// The keyring's rules for its sources, and the text that it reads. tests/keyring/ has real files and a board.
#include "keyring/keyring.hpp"

#include <bit>

#include "core/kem/catalogue.hpp"
#include "host/text.hpp"
#include "keyring/made_up_passphrase.hpp"
#include "keyring/passphrase_source.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

/// Gives one answer, or fails without one, and counts the questions.
class Person final : public UnattendedPrompter {
 public:
  bool can_ask() override { return true; }
  SecretBytes ask_secret(const std::string& /*prompt*/) override {
    ++questions;
    if (answer.empty()) { throw Error{Reason::usage, "nothing was entered"}; }
    return {answer.begin(), answer.end()};
  }

  std::string answer;
  int questions = 0;
};

class FailingSource final : public KeySource {
 public:
  explicit FailingSource(Reason reason) : reason_{reason} {}
  std::vector<OfferedIdentity> offer() override { throw Error{reason_, "it has none"}; }

 private:
  Reason reason_;
};

class FixedSource final : public KeySource {
 public:
  explicit FixedSource(std::vector<OfferedIdentity> offered) : offered_{std::move(offered)} {}
  std::vector<OfferedIdentity> offer() override { return offered_; }

 private:
  std::vector<OfferedIdentity> offered_;
};

struct Setting {
  Person person;
  FilesInUse files;
  KeyContext context{fastest(), person, files};
  std::shared_ptr<Passphrases> passphrases = std::make_shared<Passphrases>(context, std::nullopt);

  Keyring locked_then_plain() {
    return {{fastest(), person, files},
            {{MDPC_VECTORS "/keys/locked.key", MDPC_VECTORS "/keys/mdpc-80.key"}, {}, {}},
            BoardUse::one_file};
  }
};

/// All that is offered if nothing fits.
std::vector<OfferedIdentity> identities_for(Keyring& keyring, std::span<const std::uint16_t> suite_ids) {
  std::vector<OfferedIdentity> all;
  keyring.finder()(suite_ids, [&](const OfferedIdentity& offered) {
    all.push_back(offered);
    return false;
  });
  return all;
}

constexpr std::array for_passphrase{Passphrase::id};

TEST_CASE("identities come with their names, plain keys first, and nobody is asked yet", "[keyring]") {
  Setting setting;
  Keyring keyring = setting.locked_then_plain();
  const std::vector<OfferedIdentity> offered = identities_for(keyring, {});
  REQUIRE(offered.size() == 2);
  CHECK(offered[0].place.ends_with("mdpc-80.key"));
  CHECK(offered[0].identity->suite_id() == find_suite("mdpc-80")->id);
  CHECK(offered[1].place.ends_with("locked.key"));
  CHECK(offered[0].fingerprint.value() != offered[1].fingerprint.value());
  CHECK(setting.person.questions == 0);
}

TEST_CASE("a source with nothing to offer is an error only if no other has anything", "[keyring]") {
  Setting setting;
  Keyring keyring;
  CHECK(reason_of([&] { identities_for(keyring, {}); }) == Reason::no_match);
  keyring.add(std::make_unique<FailingSource>(Reason::pin_needed));
  CHECK(reason_of([&] { identities_for(keyring, {}); }) == Reason::pin_needed);
  Keyring files = setting.locked_then_plain();
  keyring.add(std::make_unique<FixedSource>(identities_for(files, {})));
  CHECK(identities_for(keyring, {}).size() == 2);
  keyring.add(std::make_unique<FailingSource>(Reason::pin_needed));
  CHECK(identities_for(keyring, {}).size() == 2);
  keyring.add(std::make_unique<FailingSource>(Reason::no_board));
  CHECK(reason_of([&] { identities_for(keyring, {}); }) == Reason::no_board);
  CHECK(outcome_of([&] { keyring.finder()({}, [](const OfferedIdentity& /*offered*/) { return true; }); }) == "ok");
}

TEST_CASE("a passphrase is asked for once, even in vain, and no key is looked for", "[keyring]") {
  Setting setting;
  setting.person.answer = GENERATE("", "open");
  Keyring keyring;
  keyring.add(std::make_unique<FailingSource>(Reason::no_board));
  keyring.add(std::make_unique<PassphraseSource>(fastest(), setting.passphrases));
  Passphrase right{fastest(), bytes_of("open"), {1, 8}};
  const PublicBytes stanza = seal_short_message(right, Context::stanza, bytes_of("key"));
  for (int files = 0; files < 3; ++files) {
    CHECK(outcome_of([&] { identities_for(keyring, for_passphrase).at(0).identity->unwrap(stanza).value(); }) ==
          (setting.person.answer.empty() ? "2: nothing was entered" : "ok"));
  }
  CHECK(setting.person.questions == 1);
}

TEST_CASE("each place in a made-up passphrase takes every one of its letters", "[keyring]") {
  std::vector<std::set<std::uint8_t>> seen(make_up_passphrase().size());
  for (int round = 0; round < 1000; ++round) {  // The chance of missing one is below 2^-80.
    const SecretBytes text = make_up_passphrase();
    for (std::size_t i = 0; i < text.size(); ++i) { seen.at(i).insert(text[i]); }
  }
  int bits = 0;
  for (const auto& letters : seen) { bits += static_cast<int>(std::bit_width(letters.size())) - 1; }
  CHECK(bits == 128);
}

TEST_CASE("UTF-16 becomes UTF-8, or nothing", "[keyring]") {
  const auto converted = [](std::u16string_view units) {
    const std::optional<SecretBytes> text = utf8_from(units);
    return text ? std::string{text_of(*text)} : "nothing";
  };
  using namespace std::string_literals;
  CHECK(converted(u"").empty());
  CHECK(converted(u"a\0\u00E9\u20AC\uFEFF\uFFFF\U0001F511\U0010FFFF"s) ==
        "a\0\u00E9\u20AC\uFEFF\uFFFF\U0001F511\U0010FFFF"s);
  for (const char16_t* broken :
       {u"\xD83D", u"a\xD83D", u"\xD83Dz", u"\xDD11", u"\xDD11\xD83D", u"\xD83D\xD83D\xDD11"}) {
    CHECK(converted(broken) == "nothing");
  }
}

TEST_CASE("an error keeps its reason and its facts while more are added", "[keyring]") {
  const Error error = Error{Reason::not_mdpc, "cause"}.at_byte(7).with_remark("Remark").located("line 1").about("file");
  CHECK(std::string{error.about("other").what()} == "file: line 1: cause. Remark");
  CHECK((error.reason() == Reason::not_mdpc && error.offset() == 7));
  CHECK(std::string{error.advised("; advice").what()} == "file: line 1: cause; advice. Remark");
  CHECK(error.advised("").reason() == Reason::damaged);
}

}  // namespace
}  // namespace mdpc::internal::test
