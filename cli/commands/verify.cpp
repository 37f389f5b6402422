// `mdpc verify`, which is a salvage that writes nothing and searches for nothing.
#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/files/encrypted_files.hpp"
#include "cli/files/file_queue.hpp"
#include "cli/key_options.hpp"
#include "cli/losses.hpp"

namespace mdpc::internal::cli {
namespace {

class Verification final : public FileTask {
 public:
  Verification(const Engine& engine, Keyring& keyring, const ListedFile& file, bool raw)
      : engine_{engine}, keyring_{keyring}, input_{file.open()}, raw_{raw} {}

  std::function<void()> job_for_thread() override {
    FindIdentities finder = keyring_.finder_for_thread();
    if (!finder) { return {}; }
    return [this, finder = std::move(finder)] { status_ = verify({engine_.kernels, 1}, finder); };
  }

  int conclude(Progress& progress) override {
    if (status_) { return *status_; }
    if (input_->bytes_taken() != 0) { input_->rewind(); }
    progress.watch(*input_);
    return verify(engine_, keyring_.finder());
  }

 private:
  int verify(const Engine& engine, const FindIdentities& finder) {
    return verify_and_report({engine, *input_, input_->name(), finder, raw_});
  }

  const Engine& engine_;
  Keyring& keyring_;
  std::unique_ptr<InputFile> input_;
  bool raw_;
  std::optional<int> status_;
};

class VerifyCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_secret_keys(syntax, keys_);
    syntax.operands(files_).flag("--raw", raw_, "The input is a binary raw message");
    declare_unwrapping_board(syntax, keys_.board);
    declare_jobs(syntax, jobs_);
    syntax.usage("verify [-i KEY]... PATH...",
                 "It is silent if all is well, and otherwise names each damaged range.\n"
                 "A directory stands for all the encrypted files in it.");
  }

  int run(Session& session) override {
    const Engine engine{session.kernels(), threads_for(jobs_, files_)};
    const std::vector<std::string> paths = session.will_read_inputs(files_);
    Keyring keyring = open_keyring(session, keys_, BoardUse::whole_run);
    const EncryptedFiles files{session, paths, EncryptedFiles::Use::read};
    const int status = FileQueue{files.list(), engine.threads}.run(
        [&](const ListedFile& file) { return std::make_unique<Verification>(engine, keyring, file, raw_); });
    return std::max(status, files.status());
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
