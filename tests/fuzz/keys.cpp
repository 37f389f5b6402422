// Key files: blocks with any label, version, suite and body, each with a right check, and any name and text between
// them. A key that is accepted must encode to the bytes that it came from, and survive a change of its file.
#include "core/kem/catalogue.hpp"
#include "formats/armor/skim.hpp"
#include "formats/armor/writer.hpp"
#include "formats/check.hpp"
#include "formats/keys/key_file.hpp"
#include "formats/message/message.hpp"
#include "tests/fuzz/recipe.hpp"

namespace mdpc::internal::test {
namespace {

Passphrase& passphrase() {
  static Passphrase cheap{fastest(), bytes_of("passphrase"), {1, 8}};
  return cheap;
}

PublicBytes key_block(Recipe& recipe, Label label) {
  const std::size_t row = recipe.below(all_suites().size() + 1);
  const bool signs = row == all_suites().size();
  const KeySuite& suite = signs ? signing_suite : all_suites()[row];
  const std::size_t public_bytes = signs ? public_signing_key_bytes : all_suites()[row].kem.sizes().public_key;
  PublicBytes key;
  append(key, big_endian<1>(recipe.mostly(format_version, 256)));
  append(key, big_endian<2>(recipe.mostly(suite.id, 65536)));
  key.resize(key.size() + (label == Label::public_key ? public_bytes : sizeof(Fingerprint)));
  const PublicBytes seed(recipe.mostly(seed_bytes, 64), static_cast<std::uint8_t>(recipe.below(256)));
  if (label == Label::secret_key) { append(key, seed); }
  if (label == Label::locked_secret_key) { append(key, seal_short_message(passphrase(), Context::locked_key, seed)); }
  recipe.spoil(key);
  append(key, check_of(key));
  recipe.spoil(key);
  return key;
}

std::vector<SecretBytes> secret_key_texts(ByteView text) {
  MemorySource source{text};
  std::vector<SecretBytes> texts;
  for (const StoredKey& key : read_secret_keys(fastest(), source).keys) { texts.push_back(key_text(fastest(), key)); }
  return texts;
}

void check_locked(const LockedKey& key) {
  const ByteView costs = ByteView{key.message}.subspan(16);
  if (read_big_endian<std::uint32_t>(costs) * read_big_endian<std::uint32_t>(costs.subspan(4)) > 64) { return; }
  error_of([&] {
    require(key.unlock(passphrase()).seed.size() == seed_bytes, "an unlocked key has no seed");
    reach_planted_bug();
  });
}

void check_block(ByteView block) {
  const auto require_same = [&](ByteView encoded) { require(same(encoded, block), "a key has two encodings"); };
  error_of([&] { require_same(PublicKey::decode(block).encode()); });
  error_of([&] { require_same(SecretKey::decode(block).encode()); });
  error_of([&] {
    const LockedKey key = LockedKey::decode(block);
    require_same(key.encode());
    check_locked(key);
  });
}

}  // namespace

void fuzz(Recipe recipe) {
  PublicBytes text;
  for (int blocks = 0; blocks < 4 && recipe.has_more(); ++blocks) {
    const auto label = static_cast<Label>(recipe.below(3));
    const PublicBytes block = key_block(recipe, label);
    check_block(block);
    if (recipe.below(2) == 1) { append(text, bytes_of(fmt::format("\n# {}\n", text_of(recipe.bytes(250))))); }
    append(text, armor(fastest(), static_cast<Label>(recipe.mostly(static_cast<std::size_t>(label), 5)), block));
    append(text, recipe.bytes(40));
  }
  recipe.spoil(text);
  if (recipe.rarely()) {
    PublicBytes utf16{0xFF, 0xFE};
    for (const std::uint8_t byte : text) { utf16.insert(utf16.end(), {byte, 0}); }
    text = utf16;
  }

  error_of([&] {
    MemorySource source{text};
    const auto purpose = recipe.rarely() ? std::optional{static_cast<Purpose>(recipe.below(2))} : std::nullopt;
    const std::vector<PublicKey> keys = read_public_keys(fastest(), source, purpose).keys;
    require(!keys.empty(), "no key and no error");
    require(!purpose || purpose_of(*keys.back().suite) == purpose, "a key of the wrong kind was given");
    const std::string title = key_title(keys.front().fingerprint(), keys.front().name);
    require(keys.front().name.size() <= max_name_bytes &&
                std::ranges::none_of(bytes_of(title), [](std::uint8_t c) { return c < ' '; }),
            "a name could steer the terminal");
  });
  MemorySource for_a_glance{text};
  keys_held_in(for_a_glance);

  std::vector<SecretBytes> keys;
  if (error_of([&] { keys = secret_key_texts(text); })) { return; }
  MemorySource source{text};
  require(secret_key_texts(change_secret_keys(fastest(), source, [](StoredKey key) { return key; }).text) == keys,
          "a change of its file lost a key");
}

}  // namespace mdpc::internal::test
