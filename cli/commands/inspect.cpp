// `mdpc inspect`: says what files and keys are, from what anyone can read in them.
#include "cli/command.hpp"
#include "cli/files/encrypted_files.hpp"
#include "cli/files/file_queue.hpp"
#include "cli/json.hpp"
#include "cli/listing.hpp"
#include "cli/table.hpp"
#include "formats/file/inspection.hpp"
#include "formats/file_magic.hpp"
#include "formats/message/suite_ids.hpp"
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

Finding finding_for(const std::string& path, const FileFacts& file) {
  Finding finding{path, "encrypted_file", file.is_armored};
  finding.add("recipients", fmt::to_string(file.recipients));
  std::vector<Json> suites;
  for (const auto& [id, count] : file.recipients_by_suite) {
    finding.add("suite", fmt::format("{} ({}), {} {}", suite_name(id), suite_standing(id), count,
                                     count == 1 ? "recipient" : "recipients"));
    suites.push_back({{"name", suite_name(id)}, {"id", id}, {"standing", suite_standing(id)}, {"recipients", count}});
  }

  if (file.is_signed) {
    finding.add("signed", fmt::format("with {}; only a recipient can see by whom", signing_suite.name));
  }
  finding.add("segments", fmt::to_string(file.size.segments));
  finding.add("data", fmt::format("{} to {} bytes", file.size.least_data_bytes, file.size.most_data_bytes));
  finding.json.update({{"recipients", file.recipients},
                       {"suites", suites},
                       {"segments", file.size.segments},
                       {"min_data_bytes", file.size.least_data_bytes},
                       {"max_data_bytes", file.size.most_data_bytes},
                       {"signed", file.is_signed}});
  if (file.is_signed) { finding.json["signing_suite"] = signing_suite.name; }
  return finding;
}

Finding finding_for(const std::string& path, const RawMessageFacts& message) {
  Finding finding{path, "raw_message", message.is_armored};
  finding.add("length", fmt::format("{} bytes", message.bytes));
  finding.json["bytes"] = message.bytes;
  return finding;
}

Finding finding_for(const std::string& path, const KeyFacts& key) {
  Finding finding{path, key.kind, true};
  const KeySuite& suite = *key.suite;
  const std::string fingerprint = fingerprint_text(key.fingerprint);
  const bool signs = purpose_of(suite) == Purpose::signing;
  finding.add("suite", fmt::format("{} ({}){}", suite.name, name_of(suite.standing), signs ? ", for signing" : ""));
  finding.add("fingerprint", fingerprint);
  finding.json.update({{"suite", suite.name}, {"standing", name_of(suite.standing)}, {"fingerprint", fingerprint}});
  finding.json["purpose"] = signs ? "signing" : "encryption";
  if (!key.name.empty()) {
    finding.add("name", printable(key.name));
    finding.json["name"] = key.name;
  }
  return finding;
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
      const Inspection inspection =
          inspect(session.kernels(), *input, [](const Error& damage) { report_detail(damage.what()); });
      warn_of_skipped(session.prompter(), input_name(file.path), inspection.skipped);
      for (const auto& found : inspection.found) {
        const Finding finding = std::visit([&](const auto& facts) { return finding_for(file.path, facts); }, found);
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
