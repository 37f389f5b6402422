#include "formats/keys/key_file.hpp"

#include <set>

#include "formats/armor/foreign.hpp"
#include "formats/armor/reader.hpp"
#include "formats/armor/writer.hpp"
#include "host/error.hpp"
#include "host/streams/memory_stream.hpp"
#include "host/text.hpp"

namespace mdpc::internal {
namespace {

enum class Wanted : std::uint8_t { public_keys, secret_keys };

Error explain_absence(Wanted wanted, std::optional<Label> skipped, const ArmorReader& reader, ByteView text) {
  const OtherText& other = reader.other_text();
  if (skipped == Label::public_key) {
    return {Reason::public_not_secret,
            "this is a public key, and a secret key is needed here; that is usually the same file without .pub"};
  }
  if (skipped && is_secret_key(*skipped)) {
    return {Reason::secret_not_public, "this is a secret key, and a public key is needed here; use its .pub file"};
  }
  if ((skipped && is_ciphertext(*skipped)) || other.binary_file_offset()) {
    return {Reason::file_not_key, "this is an encrypted file, not a key"};
  }
  if (auto foreign = identify_foreign(text.first(std::min<std::size_t>(text.size(), 256)), other.foreign_label())) {
    return *foreign;
  }
  if (!reader.lookalikes().empty()) { return reader.lookalikes().front().cause; }
  if (wanted == Wanted::secret_keys) {
    return {Reason::no_key_in_file, "no secret key in it: one starts with -----BEGIN MDPC SECRET KEY-----"};
  }
  const Error none{Reason::no_key_in_file, "no public key in it: one starts with -----BEGIN MDPC PUBLIC KEY-----"};
  return mentions_begin(text.first(std::min<std::size_t>(text.size(), Text::max_ignored_bytes)))
             ? none.with_remark("A line that starts with # is a comment")
             : none;
}

bool is_one_line(ByteView text) {
  MemorySource source{text};
  Text characters{source};
  for (; characters.peek() && characters.line() == 1; characters.drop()) {
    characters.mark_useful(characters.character_offset());
  }
  return !characters.peek();
}

SecretBytes read_key_text(Source& source) {
  SecretBytes text = read_up_to(source, max_key_file_bytes);
  if (text.size() > max_key_file_bytes) { throw Error{Reason::past_limit, "past the limit of 16 MiB for a key file"}; }
  return text;
}

StoredKey decode_stored_key(Label label, ByteView bytes) {
  return label == Label::secret_key ? StoredKey{SecretKey::decode(bytes)} : LockedKey::decode(bytes);
}

void give_name(StoredKey& key, const std::string& name) {
  std::visit([&](auto& stored) { stored.name = name; }, key);
}

SecretBytes block_of(const Kernels& kernels, const StoredKey& key) {
  const DeadStackWiper wiper;
  if (const auto* locked = std::get_if<LockedKey>(&key)) {
    return armor(kernels, Label::locked_secret_key, locked->encode());
  }
  return armor(kernels, Label::secret_key, std::get<SecretKey>(key).encode());
}

SecretBytes below_name(const std::string& name, ByteView block) {
  const DeadStackWiper wiper;
  SecretBytes text;
  if (!name.empty()) { append(text, bytes_of(fmt::format("# {}\n", printable(name)))); }
  append(text, block);
  return text;
}

/// What a reader has met besides the blocks that it has used.
struct Surroundings {
  std::vector<std::string> names;  ///< One for each block that it has used.
  std::vector<Error> skipped;
  std::vector<std::uint64_t> secret_key_lines;

  void skip(std::uint64_t line, const std::string& cause) {
    if (skipped.size() < max_lookalikes) { skipped.push_back(damaged_line(line, cause)); }
  }

  /// For a block that is not of the wanted kind.
  void pass_over(std::uint64_t line, Label label) {
    if (is_secret_key(label)) { secret_key_lines.push_back(line); }
    if (label == Label::unknown) { skip(line, "this block's label is mistyped, or is for a later mdpc"); }
  }
};

/// The compiler may leave parts of a key in this frame, so it must lie below the one that wipes.
template <typename Use>
[[gnu::noinline]] Surroundings walk_blocks(const Kernels& kernels, ByteView text, std::optional<Comments> comments,
                                           Wanted wanted, Use use) {
  MemorySource memory{text};
  ArmorReader reader{kernels, memory, comments};
  Surroundings around;
  std::optional<Label> other_label;
  SecretBytes block;
  std::string name;
  bool was_last_used = false;
  const auto next_block = [&] {
    const std::optional<Label> label = reader.next_block();
    if (const auto line = line_of_binary_data(reader.gap())) {
      around.skip(*line, "this is binary data, which may be a key that was decoded or compressed");
    }
    NamesInGap names{reader.gap(), other_label || was_last_used};
    if (std::exchange(was_last_used, false) && around.names.back().empty()) { around.names.back() = names.of_previous; }
    name = std::move(names.of_next);
    return label;
  };
  while (const std::optional<Label> label = next_block()) {
    if (wanted == Wanted::public_keys ? *label != Label::public_key : !is_secret_key(*label)) {
      around.pass_over(reader.block_line(), *label);
      other_label = label;
      reader.skip_block();
      continue;
    }
    block.clear();
    for (ByteView part = reader.decode(); !part.empty(); part = reader.decode()) { append(block, part); }
    try {
      if (wanted == Wanted::secret_keys && around.names.size() == max_secret_keys_per_file) {
        throw Error{Reason::past_limit, "past the limit of 4,096 secret keys in one file"};
      }
      use(*label, ByteView{block}, reader);
    } catch (const Error& error) { throw error.located(fmt::format("line {}", reader.block_line())); }
    around.names.push_back(name);
    was_last_used = true;
  }
  if (around.names.empty()) { throw explain_absence(wanted, other_label, reader, text); }
  for (const Lookalike& lookalike : reader.lookalikes()) {
    if (lookalike.kind != Lookalike::Kind::ciphertext) { around.skipped.push_back(lookalike.cause); }
  }
  return around;
}

/// Calls `use(label, bytes, reader)` for each block of the wanted kind.
template <typename Use>
Surroundings for_each_key(const Kernels& kernels, ByteView text, std::optional<Comments> comments, Wanted wanted,
                          Use use) {
  const DeadStackWiper wiper;
  return walk_blocks(kernels, text, comments, wanted, use);
}

/// The lines of the secret keys in a text whose public halves are among `keys`. None after a damaged one counts.
std::multiset<std::uint64_t> lines_of_other_halves(const Kernels& kernels, ByteView text, Comments comments,
                                                   std::span<const PublicKey> keys) {
  std::set<Fingerprint> fingerprints;
  for (const PublicKey& key : keys) { fingerprints.insert(key.fingerprint()); }
  std::multiset<std::uint64_t> lines;
  try {
    for_each_key(kernels, text, comments, Wanted::secret_keys,
                 [&](Label label, ByteView bytes, const ArmorReader& reader) {
                   if (fingerprints.contains(fingerprint_of(decode_stored_key(label, bytes)))) {
                     lines.insert(reader.block_line());
                   }
                 });
  } catch (const Error&) { return lines; }
  return lines;
}

bool serves(const KeySuite& suite, std::optional<Purpose> purpose) { return !purpose || purpose_of(suite) == *purpose; }

/// Throws if none is left.
template <typename Key, typename SuiteOf>
void keep_those_for(std::optional<Purpose> purpose, std::vector<Key>& keys, SuiteOf its_suite) {
  const KeySuite& first = *its_suite(keys.front());
  std::erase_if(keys, [&](const Key& key) { return !serves(*its_suite(key), purpose); });
  if (keys.empty()) { throw wrong_purpose(first); }
}

}  // namespace

KeyFile<PublicKey> read_public_keys(const Kernels& kernels, Source& source, std::optional<Purpose> purpose) {
  const SecretBytes text = read_key_text(source);
  const Comments comments{is_one_line(text)};
  std::vector<PublicKey> keys;
  std::vector<Error> unfit;
  Surroundings around = for_each_key(
      kernels, text, comments, Wanted::public_keys, [&](Label /*label*/, ByteView bytes, const ArmorReader& reader) {
        const KeySuite& suite = *keys.emplace_back(PublicKey::decode(bytes)).suite;
        if (!serves(suite, purpose) && unfit.size() < max_lookalikes) {
          unfit.push_back(wrong_purpose(suite).located(fmt::format("line {}", reader.block_line())));
        }
      });
  for (std::size_t i = 0; i < keys.size(); ++i) { keys[i].name = around.names[i]; }

  std::multiset<std::uint64_t> paired;
  std::size_t unpaired = 0;
  if (!around.secret_key_lines.empty()) { paired = lines_of_other_halves(kernels, text, comments, keys); }
  for (const std::uint64_t line : around.secret_key_lines) {
    if (paired.extract(line).empty() && unpaired++ < max_lookalikes) {
      around.skipped.push_back(
          damaged_line(line, "this is a secret key, and its public key is not in the file; use its .pub file",
                       Reason::secret_not_public));
    }
  }
  keep_those_for(purpose, keys, [](const PublicKey& key) { return key.suite; });
  std::ranges::move(unfit, std::back_inserter(around.skipped));
  return {std::move(keys), std::move(around.skipped)};
}

KeyFile<StoredKey> read_secret_keys(const Kernels& kernels, Source& source, std::optional<Purpose> purpose) {
  std::vector<StoredKey> keys;
  Surroundings around = for_each_key(kernels, read_key_text(source), {}, Wanted::secret_keys,
                                     [&](Label label, ByteView bytes, const ArmorReader& /*reader*/) {
                                       keys.push_back(decode_stored_key(label, bytes));
                                     });
  for (std::size_t i = 0; i < keys.size(); ++i) { give_name(keys[i], around.names[i]); }
  keep_those_for(purpose, keys, [](const StoredKey& key) { return &suite_of(key); });
  return {std::move(keys), std::move(around.skipped)};
}

ChangedKeyFile change_secret_keys(const Kernels& kernels, Source& source,
                                  const std::function<StoredKey(StoredKey)>& change) {
  const SecretBytes text = read_key_text(source);
  std::vector<std::pair<StoredKey, std::pair<std::size_t, std::size_t>>> found;  // All is parsed before any change.
  Surroundings around =
      for_each_key(kernels, text, {}, Wanted::secret_keys, [&](Label label, ByteView bytes, const ArmorReader& reader) {
        found.emplace_back(decode_stored_key(label, bytes), reader.block_extent());
      });

  const bool little_endian = text_of(text).starts_with("\xFF\xFE");
  const bool big_endian = text_of(text).starts_with("\xFE\xFF");
  SecretBytes changed;
  std::size_t done = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    auto& [key, extent] = found[i];
    give_name(key, around.names[i]);
    append(changed, ByteView{text}.subspan(done, extent.first - done));
    SecretBytes block = block_of(kernels, change(std::move(key)));
    block.pop_back();  // The old line end is still to come.
    for (const std::uint8_t byte : block) {
      if (big_endian) { changed.push_back(0); }
      changed.push_back(byte);
      if (little_endian) { changed.push_back(0); }
    }
    done = extent.second;
  }
  append(changed, ByteView{text}.subspan(done));
  return {std::move(changed), std::move(around.skipped)};
}

SecretBytes key_text(const Kernels& kernels, const PublicKey& key) {
  return below_name(key.name, armor(kernels, Label::public_key, key.encode()));
}

SecretBytes key_text(const Kernels& kernels, const StoredKey& key) {
  return below_name(name_of_key(key), block_of(kernels, key));
}

SecretBytes key_line(const Kernels& kernels, const PublicKey& key) {
  SecretBytes line = armor(kernels, Label::public_key, key.encode());
  std::erase(line, '\n');
  append(line, bytes_of(key.name.empty() ? "\n" : fmt::format(" # {}\n", printable(key.name))));
  return line;
}

}  // namespace mdpc::internal
