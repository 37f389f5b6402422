// `mdpc suites`: lists the catalogue.
#include "cli/command.hpp"
#include "cli/json.hpp"
#include "cli/table.hpp"
#include "core/kem/catalogue.hpp"

namespace mdpc::internal::cli {
namespace {

std::string suites_as_json() {
  std::vector<Json> objects;
  for (const Suite& suite : all_suites()) {
    const Kem::Sizes sizes = suite.kem.sizes();
    objects.push_back({{"name", suite.name},
                       {"id", suite.id},
                       {"standing", name_of(suite.standing)},
                       {"default", &suite == &default_suite()},
                       {"security_bits", suite.security_bits},
                       {"public_key_bytes", sizes.public_key},
                       {"encapsulation_bytes", sizes.encapsulation},
                       {"key_bytes", sizes.key}});
    if (!suite.known_attacks.empty()) { objects.back()["known_attacks"] = suite.known_attacks; }
  }
  return format_json(objects);
}

std::string suites_as_table() {
  std::vector<std::vector<std::string>> rows{{"SUITE", "BITS", "PUBLIC KEY", "ENCAPSULATION", "STANDING"}};
  for (const Suite& suite : all_suites()) {
    std::string standing{name_of(suite.standing)};
    if (suite.standing == Standing::paper) { standing += ", for study only"; }
    if (suite.standing == Standing::research) { standing += ", needs --allow-insecure"; }
    if (&suite == &default_suite()) { standing += ", the default"; }
    rows.push_back({std::string{suite.name}, fmt::to_string(suite.security_bits),
                    fmt::to_string(suite.kem.sizes().public_key), fmt::to_string(suite.kem.sizes().encapsulation),
                    standing});
  }
  return format_table("lrrrl", rows);
}

class SuitesCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    syntax.flag("--json", json_, "Print JSON");
    syntax.usage("suites [--json]", "These are the suites that encrypt. Sizes are in bytes.");
  }

  int run(Session& session) override {
    session.print(bytes_of(json_ ? suites_as_json() : suites_as_table()));
    return 0;
  }

 private:
  bool json_ = false;
};

const CommandEntry suites_entry{"suites", 90, "List the key suites", make_command<SuitesCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
