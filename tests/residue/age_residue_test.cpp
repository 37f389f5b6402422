// The same search after the plugin for age has worked: keys, file keys and passphrases, also as the text they travel
// in.
#include <map>

#include "formats/keys/key_recipient.hpp"
#include "tests/age_exchange.hpp"
#include "tests/residue/snapshot.hpp"
#include "tests/residue/wanted.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

/// It reads no further, so that this test makes no copy of its own.
PublicBytes up_to_file_key(ByteView sent) {
  PublicBytes text;
  for (std::size_t i = 0; i < sent.size() && !text_of(text).ends_with("-> file-key 0\n"); ++i) {
    text.push_back(sent[i]);
  }
  return text;
}

/// Each follows from the key, and so is as new to this process as the key is.
struct AgeSecrets {
  explicit AgeSecrets(ByteView text)
      : key{key_in(fastest(), text)},
        file_key{secret_from("file key", text, 32)},
        passphrase{age::in_base64(secret_from("passphrase", text, 32))} {
    file_key.resize(age::file_key_bytes);
  }

  SecretBytes identity(bool is_locked) const {
    if (!is_locked) { return age::encode_identity(key); }
    Passphrase cheap{fastest(), passphrase, {1, 8}};
    return age::encode_identity(LockedKey::lock(key, cheap));
  }

  Wanted wanted() const {
    Wanted all{key};
    all.add("the identity", ByteView{identity(false)}.last(60));  // What comes before the seed is public.
    all.add("the file key", file_key);
    all.add("the file key's text", age::in_base64(file_key));
    all.add("the passphrase", passphrase);
    all.add("the passphrase's text", age::in_base64(passphrase));
    return all;
  }

  SecretKey key;
  SecretBytes file_key;
  SecretBytes passphrase;
};

PublicBytes new_key_for_age() {
  const SecretBytes text = key_text(fastest(), KeyPair::generate(fastest(), *find_suite("bike-l1-x25519")).secret_key);
  return {text.begin(), text.end()};
}

TEST_CASE("the plugin for age leaves no secret behind") {
  const PublicBytes key = snapshot_after(new_key_for_age).result;
  std::map<std::string, Snapshot> after;
  // The client's own copies are wiped before the plugin starts, and not after it.
  const auto run = [&](const std::string& name, AgeScript::StateMachine machine, const auto& write) {
    after[name] = snapshot_after([&] {
      AgeScript script;
      {
        const DeadStackWiper wiper;
        write(script, AgeSecrets{key});
      }
      return up_to_file_key(script.play(machine));
    });
    return text_of(after[name].result);
  };
  for (const bool is_locked : {false, true}) {
    const std::string kind = is_locked ? "locked" : "plain";
    const std::string_view wrapped =
        run("wrap, " + kind, age::wrap_file_keys, [&](AgeScript& script, const AgeSecrets& with) {
          script.add_key("add-identity", with.identity(is_locked)).add("wrap-file-key", with.file_key);
          script.finish(2, with.passphrase);
        });
    const std::string_view stanza_and_done = wrapped.substr(wrapped.find("-> recipient-stanza 0"));
    for (const std::size_t answers : {0U, 1U, 2U}) {
      const std::string_view unwrapped = run(fmt::format("unwrap, {}, {} answers", kind, answers),
                                             age::unwrap_file_keys, [&](AgeScript& script, const AgeSecrets& with) {
                                               script.add_key("add-identity", with.identity(is_locked));
                                               append(script.text, bytes_of(stanza_and_done));
                                               for (std::size_t i = 0; i < answers; ++i) {
                                                 script.add("ok", with.passphrase);
                                               }
                                             });
      REQUIRE((unwrapped.find("-> file-key 0") != std::string_view::npos) == (!is_locked || answers > 0));
    }
  }

  const Wanted wanted = AgeSecrets{key}.wanted();
  for (const auto& entry : after) {
    const std::set<std::string> found = wanted.found_in(entry.second.memory);
    CAPTURE(entry.first, found);
    CHECK(found.empty());
  }
}

TEST_CASE("a planted identity is found") {
  const PublicBytes key = snapshot_after(new_key_for_age).result;
  const Snapshot snapshot = snapshot_after([&] {
    const std::string unwiped{text_of(AgeSecrets{key}.identity(false))};
    return PublicBytes{static_cast<std::uint8_t>(unwiped.back())};
  });
  CHECK(AgeSecrets{key}.wanted().found_in(snapshot.memory).contains("the identity"));
}

}  // namespace
}  // namespace mdpc::internal::test
