// Headers of any stanzas, with the stanzas' tags, the header's tag and its check all right for what was mutated.
// A header that opens must encode to the bytes that it came from, and a rekey of its file must open too.
// A salvage of a header that has also lost or gained bytes gives the genuine data, or none.
#include "core/kem/catalogue.hpp"
#include "formats/check.hpp"
#include "formats/file/payload.hpp"
#include "formats/file/rekey.hpp"
#include "formats/message/local_key.hpp"
#include "formats/message/message.hpp"
#include "host/primitives.hpp"
#include "tests/fuzz/recipe.hpp"

namespace mdpc::internal::test {
namespace {

/// Stands in for any suite, at no cost: s' is zeros but for a passphrase's least costs, and k is a hash of its start.
class Holder final : public Recipient, public Decapsulator {
 public:
  explicit Holder(std::uint16_t id) : id_{id} {}

  std::uint16_t suite_id() const override { return id_; }

  std::unique_ptr<MessageKey> encapsulate(Context context, PublicBytes& out) override {
    PublicBytes encapsulation(encapsulation_bytes(id_).value_or(24));
    encapsulation[19] = 1;
    encapsulation[23] = 8;
    append(out, encapsulation);
    return decapsulate(context, encapsulation);
  }

  std::unique_ptr<MessageKey> decapsulate(Context /*context*/, ByteView encapsulation) override {
    auto key = std::make_unique<LocalKey>(fastest(), max_key_bytes);
    platform::hash(platform::Hash::sha512, key->bytes(), {encapsulation.first(16)});
    return key;
  }

 private:
  std::uint16_t id_;
};

std::uint16_t some_id(Recipe& recipe) {
  const std::size_t choice = recipe.below(all_suites().size() + 1);
  return static_cast<std::uint16_t>(recipe.mostly(choice < all_suites().size() ? all_suites()[choice].id : 1, 65536));
}

PublicBytes build_header(Recipe& recipe, ByteView file_key) {
  const std::size_t count = 1 + recipe.mostly(recipe.below(3), 20);
  PublicBytes header{0x89, 'M', 'D', 'P', 'C', '\r', '\n', format_version};
  append(header, big_endian<2>(recipe.mostly(count, 65536)));
  for (std::size_t i = 0; i < count; ++i) {
    Holder holder{some_id(recipe)};
    PublicBytes data{file_key.begin(), file_key.end()};
    recipe.spoil(data);
    PublicBytes message = seal_short_message(holder, Context::stanza, data);
    recipe.spoil(message);
    append(header, big_endian<2>(holder.suite_id()));
    append(header, big_endian<2>(recipe.mostly(message.size(), 65536)));
    append(header, message);
  }
  recipe.spoil(header);
  std::array<std::uint8_t, 32> tag{};
  platform::hmac_sha512(file_key, tag, {bytes_of("mdpc/v1/header"), header});
  append(header, tag);
  recipe.spoil(header);
  append(header, check_of(header));
  return header;
}

/// Puts a genuine payload behind the header, and then damages the file.
void check_header_salvage(Recipe& recipe, Holder& reader, PublicBytes file, ByteView file_key) {
  const Engine engine{fastest(), 1};
  const PublicBytes nonce = Seeded{1}.bytes(nonce_bytes);
  const Original original{*payload_key(fastest(), file_key, nonce, false), Seeded{2}.bytes(40)};
  append(file, nonce);
  append(file, original.stream());
  recipe.splice(file, 4096);

  MemorySource source{file};
  std::optional<Salvaged> saved;
  error_of([&] { saved = salvaged_file(engine, reader, source); });
  const bool opens = !error_of([&] { decrypted(engine, reader, file); });
  require(opens == (saved && saved->is_silent()), "salvage misjudges a header");
  require(!saved || saved->has_lost(0) || saved->data == original.data, "salvage gives the wrong data");
}

/// Whatever the suites, a changed byte outside the reader's stanza and the nonce costs nothing.
void check_intact_stanza(Recipe& recipe) {
  const auto some_holder = [&] { return Holder{product_suites()[recipe.below(product_suites().size())].id}; };
  Holder reader = some_holder();
  Holder other = some_holder();
  std::vector<Recipient*> recipients(1 + recipe.below(3), &other);
  const std::size_t place = recipe.below(recipients.size());
  recipients[place] = &reader;

  const Engine engine{fastest(), 1};
  const ByteView data = bytes_of("the data");
  PublicBytes file;
  MemorySink sink{file};
  MemorySource plain{data};
  encrypt(engine, sink, plain, recipients, {});

  const auto length_for = [](const Holder& holder) {
    return encapsulation_bytes(holder.suite_id()).value_or(0) + sealed_bytes(file_key_bytes);
  };
  const std::size_t own_message = file_start.size() + 2 + place * (4 + length_for(other)) + 4;
  std::size_t at = recipe.below(file.size() - min_segment_bytes - nonce_bytes - length_for(reader));
  if (at >= own_message) { at += length_for(reader); }
  file[at] ^= static_cast<std::uint8_t>(1 + recipe.below(255));
  MemorySource source{file};
  std::optional<Salvaged> saved;
  error_of([&] { saved = salvaged_file(engine, reader, source); });
  require(saved && same(saved->data, data) && !saved->is_silent(), "an intact stanza was not used");
}

}  // namespace

void fuzz(Recipe recipe) {
  if (recipe.rarely()) { return check_intact_stanza(recipe); }
  const PublicBytes file_key(file_key_bytes, 7);
  Holder reader{some_id(recipe)};
  PublicBytes file = build_header(recipe, file_key);
  if (recipe.rarely()) { return check_header_salvage(recipe, reader, file, file_key); }
  file.resize(file.size() + nonce_bytes + min_segment_bytes);
  recipe.spoil(file);

  const Engine engine{fastest(), 1};
  require(error_of([&] { decrypted(engine, reader, file, recipe.rarely()); }).has_value(), "a forged payload opened");

  MemorySource source{file};
  std::optional<Header> header;
  SecretBytes found;
  if (error_of([&] { found = header.emplace(source).open(keyring_of(reader)); })) { return; }
  require(same(found, file_key), "a header opened to another file key");
  require(same(encode_header(header->stanzas(), found), ByteView{file}.first(header->size())),
          "a header has two encodings");

  Holder newcomer{some_id(recipe)};
  PublicBytes rekeyed;
  MemorySink sink{rekeyed};
  MemorySource again{file};
  const std::array<Recipient*, 1> recipients{&newcomer};
  const RekeyMode mode = recipe.below(2) == 0 ? RekeyMode::add : RekeyMode::replace;
  if (error_of([&] { Rekeying{engine, again, keyring_of(reader), recipients, mode}.write(sink); })) { return; }
  MemorySource result{rekeyed};
  const Header changed{result};
  if (mode == RekeyMode::add) {
    require(changed.open(keyring_of(reader)) == found, "a rekey lost a recipient");
    reach_planted_bug();
  }
}

}  // namespace mdpc::internal::test
