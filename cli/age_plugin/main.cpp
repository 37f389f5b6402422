// `age-plugin-mdpc`: lets age, and the programs that are built on it, use mdpc keys.
#include "cli/age_plugin/advice.hpp"
#include "cli/age_plugin/conversation.hpp"
#include "cli/age_plugin/key_lines.hpp"
#include "cli/key_options.hpp"
#include "cli/program.hpp"

namespace mdpc::internal::cli {
namespace {

constexpr const char* plugin_name = "age-plugin-mdpc";

class AgePlugin final : public Command {
 public:
  void declare(Syntax& syntax) override {
    syntax.flag("--recipient", recipient_, "Print a recipient, for age -r");
    syntax.flag("--identity", identity_, "Print an identity that only points to the key, for age -i");
    syntax.flag("--export", export_, "Print an identity that holds the secret key, for CI");
    syntax.value("--age-plugin", "", state_machine_, "");
    syntax.operands(operands_).usage(
        "--recipient [PUBKEY]\n"
        "       age-plugin-mdpc --identity [PUBKEY]\n"
        "       age-plugin-mdpc --export [KEY]",
        fmt::format(
            "PUBKEY and KEY are mdpc's key files, or - for standard input. Without one, the default key is used.\n"
            "{}\n\n"
            "To start:\n"
            "  age -r $(age-plugin-mdpc --recipient) -o notes.age notes\n"
            "  age -d -j mdpc notes.age",
            default_key_note));
  }

  int run(Session& session) override {
    try {
      dispatch(session);
    } catch (const Error& error) { throw with_plugin_advice(error); }
    return 0;
  }

 private:
  void dispatch(Session& session) const {
    if (std::ranges::count(std::array{recipient_, identity_, export_, state_machine_.has_value()}, true) != 1) {
      throw Error{Reason::usage, "give one of --recipient, --identity and --export; see `age-plugin-mdpc --help`"};
    }
    if (operands_.size() > (state_machine_ ? 0 : 1)) {
      throw Error{Reason::usage, state_machine_ ? "--age-plugin takes no file" : "give one file of keys at most"};
    }
    const auto file = operands_.empty() ? std::nullopt : std::optional{operands_.front()};
    if (state_machine_) { converse_with_age(session, *state_machine_); }
    if (recipient_) { print_recipients(session, file); }
    if (identity_) { print_pointers(session, file); }
    if (export_) { print_exported(session, file); }
  }

  bool recipient_ = false;
  bool identity_ = false;
  bool export_ = false;
  std::optional<std::string> state_machine_;
  std::vector<std::string> operands_;
};

CommandLine parse_for_plugin(std::span<const char* const> arguments) {
  return {arguments, plugin_name, "age-plugin-mdpc lets age, and the programs built on it, use mdpc keys.",
          std::make_unique<AgePlugin>()};
}

}  // namespace
}  // namespace mdpc::internal::cli

int main(int argc, char** argv) {
  using namespace mdpc::internal::cli;
  set_program_name(plugin_name);
  return run_program(argc, argv, parse_for_plugin);
}
