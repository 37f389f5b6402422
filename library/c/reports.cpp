// The C header's reports, and the functions that only describe: suites, keys, cautions and inspecting.
#include "library/c/reports.hpp"

#include "formats/file/inspection.hpp"
#include "formats/file_magic.hpp"
#include "host/text.hpp"
#include "library/c/streams.hpp"
#include "library/operations.hpp"

namespace mdpc::library {
namespace {

using Item = mdpc_report::Item;

constexpr std::uint64_t one_if(bool condition) { return condition ? 1 : 0; }

/// For a thing that has a format.
Item item_of_kind(const char* kind, bool is_armored, std::initializer_list<mdpc_report::Fact> facts) {
  Item item{{"kind", kind}, {"version", internal::format_version}, {"armored", one_if(is_armored)}};
  item.insert(item.end(), facts);
  return item;
}

void add_items(mdpc_report& report, const internal::FileFacts& file) {
  report.items.push_back(item_of_kind("encrypted_file", file.is_armored,
                                      {{"recipients", file.recipients},
                                       {"segments", file.size.segments},
                                       {"min_data_bytes", file.size.least_data_bytes},
                                       {"max_data_bytes", file.size.most_data_bytes},
                                       {"signed", one_if(file.is_signed)}}));
  if (file.is_signed) { report.items.back().emplace_back("signing_suite", internal::signing_suite.name); }
  for (const auto& [id, count] : file.recipients_by_suite) {
    report.items.push_back({{"kind", "recipients"},
                            {"name", internal::suite_name(id)},
                            {"id", id},
                            {"standing", internal::suite_standing(id)},
                            {"recipients", count}});
  }
}

void add_items(mdpc_report& report, const internal::RawMessageFacts& message) {
  report.items.push_back(item_of_kind("raw_message", message.is_armored, {{"bytes", message.bytes}}));
}

void add_items(mdpc_report& report, const internal::KeyFacts& key) {
  const bool signs = purpose_of(*key.suite) == internal::Purpose::signing;
  report.items.push_back(item_of_kind(key.kind, true,
                                      {{"suite", key.suite->name},
                                       {"standing", name_of(key.suite->standing)},
                                       {"fingerprint", internal::fingerprint_text(key.fingerprint)},
                                       {"purpose", signs ? "signing" : "encryption"}}));
  if (!key.name.empty()) { report.items.back().emplace_back("name", internal::printable(key.name)); }
}

mdpc_report inspected(internal::Source&& source) {
  const internal::Inspection inspection = internal::inspect(kernels(), source);
  mdpc_report report = report_of_skipped("the input", inspection.skipped);
  for (const auto& found : inspection.found) {
    std::visit([&](const auto& facts) { add_items(report, facts); }, found);
  }
  return report;
}

const mdpc_report::Fact* find_fact(const mdpc_report* report, std::size_t item, const char* name) {
  if (report == nullptr || item >= report->items.size() || name == nullptr) { return nullptr; }
  const auto found = std::ranges::find(report->items[item], name, &mdpc_report::Fact::name);
  return found != report->items[item].end() ? &*found : nullptr;
}

}  // namespace

mdpc_report report_of_skipped(const std::string& place, std::span<const internal::Error> skipped) {
  internal::UnattendedPrompter prompter;
  internal::warn_of_skipped(prompter, place, skipped);
  return {{}, prompter.warnings()};
}

Item item_for(const Stamp& stamp) {
  const internal::SecretBytes key = internal::key_text(kernels(), Internals::of(stamp.signer));
  return {{"kind", "signature"},
          {"signer", stamp.signer.fingerprint()},
          {"public_key", internal::text_of(key)},
          {"file_id", stamp.file_id},
          {"time", stamp.time}};
}

}  // namespace mdpc::library

using namespace mdpc::library;

size_t mdpc_report_count(const mdpc_report* report) { return report != nullptr ? report->items.size() : 0; }

const char* mdpc_report_text(const mdpc_report* report, size_t item, const char* fact) {
  const mdpc_report::Fact* const found = find_fact(report, item, fact);
  return found != nullptr ? found->text.c_str() : nullptr;
}

uint64_t mdpc_report_number(const mdpc_report* report, size_t item, const char* fact) {
  const mdpc_report::Fact* const found = find_fact(report, item, fact);
  return found != nullptr ? found->number : 0;
}

const char* mdpc_report_warning(const mdpc_report* report, size_t index) {
  return report != nullptr && index < report->warnings.size() ? report->warnings[index].what() : nullptr;
}

void mdpc_report_free(mdpc_report* report) { delete report; }

mdpc_status mdpc_suites(mdpc_report** report, mdpc_error** error) {
  return giving(report, "report", error, [] {
    mdpc_report made;
    for (const mdpc::Suite& suite : mdpc::suites()) {
      made.items.push_back({{"kind", "suite"},
                            {"name", suite.name},
                            {"id", suite.id},
                            {"standing", suite.standing},
                            {"security_bits", suite.security_bits},
                            {"default", one_if(suite.is_default)}});
    }
    return made;
  });
}

mdpc_status mdpc_keys_describe(const mdpc_keys* keys, mdpc_report** report, mdpc_error** error) {
  return giving(report, "report", error, [&] {
    mdpc_report made = report_of_skipped(key_file_place, required(keys, "keys").skipped);
    const auto add = [&](const auto& key) { add_items(made, mdpc::internal::KeyFacts::of(mdpc::Internals::of(key))); };
    std::ranges::for_each(keys->public_keys, add);
    std::ranges::for_each(keys->secret_keys, add);
    return made;
  });
}

mdpc_status mdpc_cautions(const mdpc_options* options, mdpc_report** report, mdpc_error** error) {
  return giving(report, "report", error, [&] {
    const mdpc_options& chosen = required(options, "options").for_encrypting();
    mdpc::internal::UnattendedPrompter prompter;
    mdpc::internal::warn_of_skipped(prompter, key_file_place, chosen.skipped_recipients);
    approved_keys(prompter, chosen.recipients, chosen.manner);
    return mdpc_report{{}, prompter.warnings()};
  });
}

mdpc_status mdpc_inspect_buffer(mdpc_report** report, const void* input, size_t size, mdpc_error** error) {
  return giving(report, "report", error, [&] { return inspected(BufferSource{required_bytes(input, size, "input")}); });
}

mdpc_status mdpc_inspect_stream(mdpc_report** report, mdpc_read_fn read, void* read_context, mdpc_error** error) {
  return giving(report, "report", error, [&] { return inspected(CallbackSource{read, read_context}); });
}

mdpc_status mdpc_inspect_seekable(mdpc_report** report, mdpc_read_at_fn read_at, void* read_context, uint64_t size,
                                  mdpc_error** error) {
  return giving(report, "report", error, [&] { return inspected(SeekableSource{read_at, read_context, size}); });
}
