// `mdpc inspect`: says what files and keys are, from what anyone can read in them.
#include <map>

#include "cli/command.hpp"
#include "cli/files/encrypted_files.hpp"
#include "cli/files/file_queue.hpp"
#include "cli/json.hpp"
#include "cli/listing.hpp"
#include "cli/table.hpp"
#include "formats/file/ciphertext.hpp"
#include "formats/file/size.hpp"
#include "formats/keys/key_file.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {
namespace {

/// What is known of one ciphertext or key, for people and for programs.
struct Finding {
  Finding(const std::string& path, const std::string& kind, bool armored) {
    std::string words = kind;
    std::ranges::replace(words, '_', ' ');
    heading = input_name(path) + ": " + words + (armored ? ", armored" : "") + ", format version 1\n";
    json = {{"file", path}, {"kind", kind}, {"version", format_version}, {"armored", armored}};
  }

  void add(const std::string& name, const std::string& value) { rows.push_back({"  " + name, value}); }

  std::string heading;
  std::vector<std::vector<std::string>> rows;
  Json json;
};

void describe_file(Finding& finding, Source& bytes) {
  const Header header{bytes};
  const Layout::Size size = size_of_file(header, bytes);

  finding.add("recipients", fmt::to_string(header.stanzas().size()));
  std::map<std::uint16_t, std::size_t> counts;
  for (const Stanza& stanza : header.stanzas()) { ++counts[stanza.suite_id]; }
  std::vector<Json> suites;
  for (const auto& [id, count] : counts) {
    finding.add("suite", fmt::format("{} ({}), {} {}", suite_name(id), suite_standing(id), count,
                                     count == 1 ? "recipient" : "recipients"));
    suites.push_back({{"name", suite_name(id)}, {"id", id}, {"standing", suite_standing(id)}, {"recipients", count}});
  }

  if (header.is_signed()) {
    finding.add("signed", fmt::format("with {}; only a recipient can see by whom", signing_suite.name));
  }
  finding.add("segments", fmt::to_string(size.segments));
  finding.add("data", fmt::format("{} to {} bytes", size.least_data_bytes, size.most_data_bytes));
  finding.json.update({{"recipients", header.stanzas().size()},
                       {"suites", suites},
                       {"segments", size.segments},
                       {"min_data_bytes", size.least_data_bytes},
                       {"max_data_bytes", size.most_data_bytes},
                       {"signed", header.is_signed()}});
  if (header.is_signed()) { finding.json["signing_suite"] = signing_suite.name; }
}

Finding describe_ciphertext(Session& session, const std::string& path, Source& input) {
  Ciphertext ciphertext{session.kernels(), input, false};
  Finding finding{path, ciphertext.is_raw() ? "raw_message" : "encrypted_file", ciphertext.is_armored()};
  try {
    if (ciphertext.is_raw()) {  // It does not name its suite, so where its segments start is unknown.
      const std::uint64_t bytes = length_of_rest(ciphertext.bytes());
      finding.add("length", fmt::format("{} bytes", bytes));
      finding.json["bytes"] = bytes;
    } else {
      describe_file(finding, ciphertext.bytes());
    }
  } catch (const Error& error) { throw ciphertext.explain(error); }
  warn_of_skipped(session.prompter(), input_name(path), ciphertext.skipped());
  return finding;
}

Finding describe_key(const std::string& path, const std::string& kind, const KeySuite& suite,
                     const Fingerprint& fingerprint, const std::string& name) {
  Finding finding{path, kind, true};
  const bool signs = purpose_of(suite) == Purpose::signing;
  finding.add("suite", fmt::format("{} ({}){}", suite.name, name_of(suite.standing), signs ? ", for signing" : ""));
  finding.add("fingerprint", fingerprint_text(fingerprint));
  finding.json.update(
      {{"suite", suite.name}, {"standing", name_of(suite.standing)}, {"fingerprint", fingerprint_text(fingerprint)}});
  finding.json["purpose"] = signs ? "signing" : "encryption";
  if (!name.empty()) {
    finding.add("name", printable(name));
    finding.json["name"] = name;
  }
  return finding;
}

/// The labels in a text, up to its first ciphertext or damage. Whoever reads it next will report that.
std::vector<Label> labels_in(const Kernels& kernels, ByteView text, std::optional<Comments> comments) {
  MemorySource source{text};
  ArmorReader reader{kernels, source, comments};
  std::vector<Label> labels;
  try {
    while (const std::optional<Label> label = reader.next_block()) {
      labels.push_back(*label);
      if (is_ciphertext(*label)) { break; }
      while (!reader.decode().empty()) {}
    }
  } catch (const Error& error) { report_detail(error.what()); }
  return labels;
}

std::vector<Finding> examine(Session& session, const std::string& path, Source& file) {
  const Kernels& kernels = session.kernels();
  Lookahead input{file};
  if (has_file_magic(input.peek(8))) { return {describe_ciphertext(session, path, input)}; }
  constexpr std::size_t usual_bytes = 1 << 16;
  const ByteView text = input.peek(input.peek(usual_bytes).size() < usual_bytes ? usual_bytes : max_key_file_bytes + 1);
  // Only a list of public keys has comments.
  std::vector<Label> labels = labels_in(kernels, text, Comments{false});
  if (std::ranges::count(labels, Label::public_key) == 0) { labels = labels_in(kernels, text, {}); }
  if (std::ranges::none_of(labels, is_key) || is_ciphertext(labels.back())) {
    return {describe_ciphertext(session, path, input)};
  }

  std::vector<Finding> findings;
  std::vector<Error> skipped;
  if (MemorySource source{text}; std::ranges::any_of(labels, is_secret_key)) {
    KeyFile<StoredKey> secret = read_secret_keys(kernels, source);
    skipped = std::move(secret.skipped);
    for (const StoredKey& key : secret.keys) {
      const char* kind = std::holds_alternative<LockedKey>(key) ? "locked_secret_key" : "secret_key";
      findings.push_back(describe_key(path, kind, suite_of(key), fingerprint_of(key), name_of_key(key)));
    }
  }
  if (MemorySource source{text}; std::ranges::count(labels, Label::public_key) != 0) {
    KeyFile<PublicKey> listed = read_public_keys(kernels, source);
    skipped = std::move(listed.skipped);
    // The secret keys have been described, not skipped.
    std::erase_if(skipped, [](const Error& cause) { return cause.reason() == Reason::secret_not_public; });
    for (const PublicKey& key : listed.keys) {
      findings.push_back(describe_key(path, "public_key", *key.suite, key.fingerprint(), key.name));
    }
  }
  warn_of_skipped(session.prompter(), input_name(path), skipped);
  return findings;
}

class InspectCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    syntax.operands(files_).flag("--json", json_, "Print JSON");
    syntax.usage("inspect [--json] PATH...",
                 "A directory stands for all the encrypted files in it.\n"
                 "Nothing that it prints has been authenticated: `mdpc verify` does that.");
  }

  int run(Session& session) override {
    const EncryptedFiles files{session, session.will_read_inputs(files_), EncryptedFiles::Use::read};
    Listing listing{session};
    JsonArray array;
    const int status = for_each_file(files.list(), [&](const ListedFile& file, Progress& progress) {
      const auto input = file.open();
      progress.watch(*input);
      for (const Finding& finding : examine(session, file.path, *input)) {
        listing.add(json_ ? array.add(finding.json) : finding.heading + format_table("ll", finding.rows));
      }
      return 0;
    });
    if (json_) { listing.add(array.end()); }
    listing.finish();
    return std::max(status, files.status());
  }

 private:
  bool json_ = false;
  std::vector<std::string> files_;
};

const CommandEntry inspect_entry{"inspect", 70, "Say what a file or a key is; needs no key",
                                 make_command<InspectCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
