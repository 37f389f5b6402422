#include "formats/file/inspection.hpp"

#include "formats/file/ciphertext.hpp"
#include "formats/file/size.hpp"

namespace mdpc::internal {
namespace {

FileFacts facts_of_file(Ciphertext& ciphertext) {
  const Header header{ciphertext.bytes()};
  const Layout::Size size = size_of_file(header, ciphertext.bytes());
  FileFacts facts{ciphertext.is_armored(), header.is_signed(), header.stanzas().size(), {}, size};
  for (const Stanza& stanza : header.stanzas()) { ++facts.recipients_by_suite[stanza.suite_id]; }
  return facts;
}

Inspection inspect_ciphertext(const Kernels& kernels, Source& input) {
  Ciphertext ciphertext{kernels, input, false};
  Inspection inspection;
  try {
    if (ciphertext.is_raw()) {
      inspection.found.emplace_back(RawMessageFacts{ciphertext.is_armored(), length_of_rest(ciphertext.bytes())});
    } else {
      inspection.found.emplace_back(facts_of_file(ciphertext));
    }
  } catch (const Error& error) { throw ciphertext.explain(error); }
  inspection.skipped = ciphertext.skipped();
  return inspection;
}

Inspection inspect_keys(const Kernels& kernels, ByteView text, std::span<const Label> labels) {
  Inspection inspection;
  if (MemorySource source{text}; std::ranges::any_of(labels, is_secret_key)) {
    KeyFile<StoredKey> secret = read_secret_keys(kernels, source);
    inspection.skipped = std::move(secret.skipped);
    for (const StoredKey& key : secret.keys) {
      inspection.found.emplace_back(std::visit([](const auto& stored) { return KeyFacts::of(stored); }, key));
    }
  }
  if (MemorySource source{text}; std::ranges::count(labels, Label::public_key) != 0) {
    KeyFile<PublicKey> listed = read_public_keys(kernels, source);
    inspection.skipped = std::move(listed.skipped);
    // The secret keys have been described, not skipped.
    std::erase_if(inspection.skipped, [](const Error& cause) { return cause.reason() == Reason::secret_not_public; });
    for (const PublicKey& key : listed.keys) { inspection.found.emplace_back(KeyFacts::of(key)); }
  }
  return inspection;
}

/// The labels in a text, up to its first ciphertext or damage. Whoever reads it next will report that.
std::vector<Label> labels_in(const Kernels& kernels, ByteView text, std::optional<Comments> comments,
                             const std::function<void(const Error&)>& note) {
  const DeadStackWiper wiper;
  MemorySource source{text};
  ArmorReader reader{kernels, source, comments};
  std::vector<Label> labels;
  try {
    while (const std::optional<Label> label = reader.next_block()) {
      labels.push_back(*label);
      if (is_ciphertext(*label)) { break; }
      while (!reader.decode().empty()) {}
    }
  } catch (const Error& error) {
    if (note) { note(error); }
  }
  return labels;
}

}  // namespace

Inspection inspect(const Kernels& kernels, Source& source, const std::function<void(const Error&)>& note) {
  Lookahead input{source};
  if (has_file_magic(input.peek(8))) { return inspect_ciphertext(kernels, input); }
  constexpr std::size_t usual_bytes = 1 << 16;
  const ByteView text = input.peek(input.peek(usual_bytes).size() < usual_bytes ? usual_bytes : max_key_file_bytes + 1);
  // Only a list of public keys has comments.
  std::vector<Label> labels = labels_in(kernels, text, Comments{false}, note);
  if (std::ranges::count(labels, Label::public_key) == 0) { labels = labels_in(kernels, text, {}, note); }
  if (std::ranges::none_of(labels, is_key) || is_ciphertext(labels.back())) {
    return inspect_ciphertext(kernels, input);
  }
  return inspect_keys(kernels, text, labels);
}

}  // namespace mdpc::internal
