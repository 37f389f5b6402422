// `mdpc verify`, which is a salvage that writes nothing and searches for nothing.
#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/files/encrypted_files.hpp"
#include "cli/files/file_queue.hpp"
#include "cli/key_options.hpp"
#include "cli/listing.hpp"
#include "cli/losses.hpp"
#include "cli/signer_check.hpp"

namespace mdpc::internal::cli {
namespace {

/// What the verifications of a run have in common.
struct VerificationRun {
  Engine engine;
  Keyring& keyring;
  SignerCheck& signers;
  bool raw;
  /// Hears of every file, in order, also of one that cannot be opened.
  std::function<void(const ListedFile&, int status, const std::optional<Stamp>&)> record;
};

class Verification final : public FileTask {
 public:
  Verification(const VerificationRun& run, ListedFile file) : run_{run}, file_{std::move(file)} {}

  std::function<void()> job_for_thread() override {
    FindIdentities finder = run_.keyring.finder_for_thread();
    if (!finder) { return {}; }
    return [this, finder = std::move(finder)] { verify({run_.engine.kernels, 1}, finder, nullptr); };
  }

  int conclude(Progress& progress) override {
    if (!status_) { verify(run_.engine, run_.keyring.finder(), &progress); }
    run_.record(file_, status_.value(), stamp_);
    if (failure_) { throw Error{*failure_}; }
    return status_.value();
  }

 private:
  void verify(const Engine& engine, const FindIdentities& finder, Progress* progress) {
    try {
      input_ = file_.open();
      if (progress != nullptr) { progress->watch(*input_); }
      ExpectedSigners signers = run_.signers.for_file(input_->name());
      signers.hear = [this, tell = signers.hear](const Stamp& stamp) { tell(stamp_.emplace(stamp)); };
      status_ = verify_and_report({engine, *input_, input_->name(), finder, run_.raw, signers});
    } catch (const Error& error) {
      failure_ = error;
      status_ = static_cast<int>(error.failure());
    }
  }

  const VerificationRun& run_;
  ListedFile file_;
  std::unique_ptr<InputFile> input_;
  std::optional<int> status_;
  std::optional<Error> failure_;
  std::optional<Stamp> stamp_;
};

class VerifyCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_secret_keys(syntax, keys_);
    declare_from(syntax, from_);
    syntax.flag("--json", json_, "Print each file's status and signer as JSON");
    syntax.operands(files_).flag("--raw", raw_, "The input is a binary raw message");
    declare_unwrapping_board(syntax, keys_.board);
    declare_jobs(syntax, jobs_);
    syntax.usage("verify [-i KEY]... [--from SIGNER]... [--json] PATH...",
                 "Without --from it does not check who made a file: anyone with your public key can\n"
                 "write one that is intact, and sign it with a key of their own.\n"
                 "It names each damaged range. A directory stands for all the encrypted files in it.");
  }

  int run(Session& session) override {
    const Engine engine{session.kernels(), threads_for(jobs_, files_)};
    const std::vector<std::string> paths = session.will_read_inputs(files_);
    Keyring keyring = open_keyring(session, keys_, BoardUse::whole_run);
    using enum SignerCheck::Notice;
    SignerCheck signers{session, from_, std::ranges::any_of(paths, names_tree) ? each_signer : each_file};
    const EncryptedFiles files{session, paths, EncryptedFiles::Use::read};

    std::optional<Listing> listing;
    if (json_) { listing.emplace(session); }
    JsonArray array;
    const auto record = [&](const ListedFile& file, int status, const std::optional<Stamp>& stamp) {
      if (!listing) { return; }
      Json object{{"file", file.path}, {"status", status}};
      object.update(signers.json_of(stamp));
      listing->add(array.add(object));
    };
    const VerificationRun run{engine, keyring, signers, raw_, record};
    const int status = FileQueue{files.list(), engine.threads}.run(
        [&](const ListedFile& file) { return std::make_unique<Verification>(run, file); });
    signers.sum_up();
    if (listing) {
      listing->add(array.end());
      listing->finish();
    }
    return std::max(status, files.status());
  }

 private:
  KeyChoice keys_;
  std::vector<std::string> from_;
  bool json_ = false;
  bool raw_ = false;
  std::optional<unsigned> jobs_;
  std::vector<std::string> files_;
};

const CommandEntry verify_entry{"verify", 50, "Check that files decrypt, and who has signed them",
                                make_command<VerifyCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
