// `mdpc verify`, which is a salvage that writes nothing.
#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/each_file.hpp"
#include "cli/key_options.hpp"
#include "cli/losses.hpp"

namespace mdpc::internal::cli {
namespace {

class VerifyCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_secret_keys(syntax, keys_);
    syntax.operands(files_).flag("--raw", raw_, "The input is a binary raw message");
    declare_unwrapping_board(syntax, keys_.board);
    declare_jobs(syntax, jobs_);
    syntax.usage("verify [-i KEY]... FILE...", "It is silent if all is well, and otherwise names each damaged range.");
  }

  int run(Session& session) override {
    const Engine engine{session.kernels(), threads_for(jobs_, files_)};
    const std::vector<std::string> paths = session.will_read_inputs(files_);
    Keyring keyring = open_keyring(session, keys_, BoardUse::whole_run);
    return for_each_file(paths, [&](const std::string& path, Progress& progress) {
      InputFile input{path};
      progress.watch(input);
      return verify_and_report({engine, input, input.name(), keyring.finder(), raw_});
    });
  }

 private:
  KeyChoice keys_;
  bool raw_ = false;
  std::optional<unsigned> jobs_;
  std::vector<std::string> files_;
};

const CommandEntry verify_entry{"verify", 50, "Check that files decrypt, without writing anything",
                                make_command<VerifyCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
