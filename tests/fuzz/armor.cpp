// Any text, as armor. It has no check to get past: scripts/evidence.sh starts it from the format's examples.
// However the text is cut into reads, and on any kernels, it must give the same blocks or the same error.
#include "formats/armor/reader.hpp"
#include "formats/armor/skim.hpp"
#include "formats/armor/writer.hpp"
#include "formats/file/ciphertext.hpp"
#include "host/text.hpp"
#include "keyring/secret_text.hpp"
#include "tests/fuzz/recipe.hpp"

namespace mdpc::internal::test {
namespace {

struct Reading {
  std::vector<std::pair<Label, PublicBytes>> blocks;
  std::string outcome;
  std::vector<std::string> lookalikes;

  bool operator==(const Reading&) const = default;
};

Reading read_blocks(const Kernels& kernels, Source& source, std::optional<Comments> comments = {}) {
  Reading reading;
  ArmorReader reader{kernels, source, comments};
  reading.outcome = outcome_of([&] {
    while (const std::optional<Label> label = reader.next_block()) {
      PublicBytes block;
      for (ByteView part = reader.decode(); !part.empty(); part = reader.decode()) {
        append(block, part);
        append(block, reader.decode_available());
      }
      reading.blocks.emplace_back(*label, block);
    }
  });
  for (const Lookalike& lookalike : reader.lookalikes()) { reading.lookalikes.emplace_back(lookalike.cause.what()); }
  return reading;
}

/// A ciphertext's binary form, as far as it can be read, and then what stopped that or was first reported.
std::pair<PublicBytes, std::string> read_ciphertext(const Kernels& kernels, Source& source, bool goes_on) {
  PublicBytes bytes;
  std::vector<std::string> complaints;
  const auto complain = [&](const Error& error) { complaints.emplace_back(error.what()); };
  const std::optional<Error> error = error_of([&] {
    Ciphertext ciphertext{kernels, source, false};
    if (goes_on) { ciphertext.go_on_past_broken_armor(complain); }
    std::array<std::uint8_t, 100> part{};
    while (const std::size_t got = ciphertext.bytes().read(part)) { append(bytes, ByteView{part}.first(got)); }
  });
  if (error) { complain(*error); }
  return {bytes, complaints.empty() ? "" : complaints.front()};
}

/// A reader that goes on past damage names the same damage, and gives at least the same bytes.
void check_going_on(ByteView text) {
  MemorySource once{text};
  MemorySource twice{text};
  Trickle pieces{text, 1 + text.size() % 97, text.size()};
  const auto strict = read_ciphertext(fastest(), once, false);
  const auto lenient = read_ciphertext(fastest(), twice, true);
  require(lenient.second == strict.second && text_of(lenient.first).starts_with(text_of(strict.first)),
          "going on changes what came before the damage");
  require(!strict.second.empty() || lenient == strict, "going on changes intact armor");
  require(lenient == read_ciphertext(available_kernels().back(), pieces, true), "two readings past damage differ");
}

}  // namespace

void fuzz(Recipe recipe) {
  const ByteView text = recipe.rest();
  MemorySource whole{text};
  Trickle pieces{text, 1 + text.size() % 97, text.size()};
  const auto comments = text.size() % 3 == 0 ? std::nullopt : std::optional{Comments{text.size() % 3 == 1}};
  const Reading reading = read_blocks(fastest(), whole, comments);
  require(reading == read_blocks(available_kernels().back(), pieces, comments), "two readings differ");

  for (const auto& [label, block] : reading.blocks) {
    if (label == Label::unknown) { continue; }
    const SecretBytes again = armor(fastest(), label, block);
    MemorySource source{again};
    require(read_blocks(fastest(), source) == Reading{{{label, block}}, "ok", {}}, "a block does not come back");
  }

  // As a file in a tree, as a name in a message, and as a passphrase.
  MemorySource in_tree{text};
  holds_ciphertext(in_tree);
  require(length_of_plain_text(bytes_of(shell_word(text_of(text)))) == shell_word(text_of(text)).size(),
          "a name could steer the terminal");
  const bool is_refused = error_of([&] { refuse_unfit_secret(text, "PIN"); }).has_value();
  require(!mentions_begin(text) || (is_refused && !oddities_of(text, "PIN", FurtherLines::none).empty()),
          "a marker passes for a secret");

  check_going_on(text);

  // As a ciphertext, which adds the skipping of other blocks and the naming of other programs' files.
  error_of([&] {
    MemorySource source{text};
    Ciphertext ciphertext{fastest(), source, text.size() % 2 == 1};
    for (std::array<std::uint8_t, 100> part{}; ciphertext.bytes().read(part) != 0;) { ciphertext.bytes().ready(); }
    if (ciphertext.is_armored()) { reach_planted_bug(); }
  });
}

}  // namespace mdpc::internal::test
