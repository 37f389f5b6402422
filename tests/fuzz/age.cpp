// What age sends the plugin: any bytes as commands, and conversations whose keys have right checksums. An accepted text
// must be the one encoding of its value, the plugin must send only well-formed commands, and no file key but the one.
#include "formats/age/bech32.hpp"
#include "formats/check.hpp"
#include "formats/keys/key_recipient.hpp"
#include "tests/age_exchange.hpp"
#include "tests/fuzz/recipe.hpp"

namespace mdpc::internal::test {
namespace {

struct AgeSamples {
  AgeSamples() {
    // Identities that point to a key find this one, and none of whoever runs the fuzzer.
    for (const char* name : {"MDPC_KEY", "MDPC_AGENT"}) { setenv(name, "/nonexistent/mdpc", 1); }
    unsetenv("MDPC_DEVICE");
    setenv("MDPC_SECRET_KEY", std::string{text_of(key_text(fastest(), pair.secret_key))}.c_str(), 1);
  }

  KeyPair pair = KeyPair::generate(fastest(), *find_suite("bike-l1"));
  Passphrase passphrase{fastest(), bytes_of("passphrase"), {1, 8}};
  PublicBytes locked = LockedKey::lock(pair.secret_key, passphrase).encode();
  PublicBytes file_key = Seeded{1}.bytes(age::file_key_bytes);
  KeyRecipient recipient{fastest(), pair.public_key};
  age::WrappedKey wrapped = age::WrappedKey::make(recipient, file_key);
};

const AgeSamples& age_samples() {
  static const AgeSamples samples;
  return samples;
}

PublicBytes age_key_text(Recipe& recipe, std::string_view prefix, PublicBytes data) {
  // A locked key's costs are left alone, since one of 1 GiB would be paid in full.
  if (data != age_samples().locked && recipe.spoil(data) && data.size() > check_bytes && recipe.below(2) == 0) {
    data.resize(data.size() - check_bytes);
    append(data, check_of(data));
  }
  PublicBytes text;
  append(text, age::bech32::encode(prefix, data));
  if (recipe.spoil(text)) {
    error_of([&] {
      const SecretBytes again = age::bech32::encode(prefix, age::bech32::decode(prefix, text));
      require(std::ranges::equal(again, text, {}, tolower, tolower), "data has two encodings in Bech32");
    });
  }
  return text;
}

PublicBytes age_identity(Recipe& recipe) {
  const SecretKey& key = age_samples().pair.secret_key;
  PublicBytes data;
  switch (recipe.below(4)) {
    case 0: append(data, key.encode()); break;
    case 1: data = age_samples().locked; break;
    case 2: append(data = {0}, key.fingerprint); break;
    default: break;
  }
  return age_key_text(recipe, "AGE-PLUGIN-MDPC-", data);
}

void add_age_request(Recipe& recipe, AgeScript& script, std::size_t& file) {
  const AgeSamples& samples = age_samples();
  const std::size_t kind = recipe.below(6);
  PublicBytes body = kind == 0 ? samples.wrapped.message : samples.file_key;
  recipe.spoil(body);
  if (kind == 0) {
    file = recipe.mostly(file + recipe.below(2), 4);
    const std::string words = recipe.rarely() ? std::string{text_of(recipe.bytes(12))} : samples.wrapped.words();
    script.add(fmt::format("recipient-stanza {} {}", file, words), body);
  }
  if (kind == 1) { script.add_key("add-identity", age_identity(recipe)); }
  if (kind == 2) {
    script.add_key("add-recipient", age_key_text(recipe, "age1mdpc", samples.pair.public_key.encode()));
  }
  if (kind == 3) { script.add("wrap-file-key", body); }
  if (kind == 4) { script.add("extension-labels"); }
  if (kind == 5) { script.add(text_of(recipe.bytes(20)), body); }
}

void check_age_encoding(ByteView text) {
  error_of([&] {
    AgeScript again;
    for (const AgeCommand& command : age_commands_in(text)) { again.add(command.words, command.body); }
    require(text_of(text).starts_with(text_of(again.text)), "a command has two encodings");
  });
}

void check_age_replies(const std::vector<AgeCommand>& sent) {
  const auto has = [&](std::string_view start) {
    return std::ranges::any_of(sent, [&](const AgeCommand& command) { return command.words.starts_with(start); });
  };
  const bool has_result = has("recipient-stanza") || has("file-key");
  require(!has_result || !(has("error recipient") || has("error identity")), "a bad key did not stop the work");
  for (const AgeCommand& command : sent) {
    if (!command.words.starts_with("file-key")) { continue; }
    require(command.body == age_samples().file_key, "a wrong file key was given");
    reach_planted_bug();
  }
}

}  // namespace

void fuzz(Recipe recipe) {
  const bool wraps = recipe.below(2) == 1;
  AgeScript script;
  std::size_t file = 0;
  for (std::size_t left = recipe.below(6); left > 0; --left) { add_age_request(recipe, script, file); }
  script.finish(recipe.mostly(12, 4), recipe.rarely() ? recipe.bytes(8) : bytes_of("passphrase"));

  PublicBytes text{script.text.begin(), script.text.end()};
  if (recipe.rarely()) { recipe.splice(text, 200); }
  recipe.spoil(text);
  const ByteView anything = recipe.rest();
  check_age_encoding(text);
  check_age_encoding(anything);

  script.text.assign(text.begin(), text.end());
  check_age_replies(age_commands_in(script.play(wraps ? age::wrap_file_keys : age::unwrap_file_keys)));
}

}  // namespace mdpc::internal::test
