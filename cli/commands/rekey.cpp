// `mdpc rekey`: changes the recipients of files, in place.
#include "formats/file/rekey.hpp"
#include "cli/advice.hpp"
#include "cli/audiences.hpp"
#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/files/encrypted_files.hpp"
#include "cli/files/file_queue.hpp"
#include "cli/key_options.hpp"
#include "cli/listing.hpp"
#include "host/files/replacement.hpp"

namespace mdpc::internal::cli {
namespace {

/// `-r a.pub b.pub DIR` would otherwise change all of DIR, and lock b out.
void refuse_key_as_operand(const std::string& path) {
  const std::string name = input_name(path);
  if (keys_in_file(path, status_of(path).value_or(FileStatus{}), name).value_or(HeldKeys::none) != HeldKeys::none) {
    throw Error{Reason::usage, "it holds a key, so nothing was changed; give each key its own -r or -i", name};
  }
}

std::string describe(const Rekeying& rekeying) {
  return fmt::format("{}; recipients: {} before, {} after",
                     rekeying.mode() == RekeyMode::full ? "encrypt again" : "write a new header",
                     rekeying.old_recipients(), rekeying.new_recipients());
}

/// Opening the header takes most of the time, so that is what a thread does.
class RekeyTask final : public FileTask {
 public:
  /// Says whether to write the new file.
  using Approve = std::function<bool(const std::string& name, const Rekeying&)>;

  RekeyTask(const Engine& engine, Keyring& keyring, std::string path, RekeyMode mode)
      : engine_{engine}, keyring_{keyring}, path_{std::move(path)}, mode_{mode}, input_{path_} {}

  void aim(std::span<Recipient* const> recipients, Approve approve) {
    recipients_ = recipients;
    approve_ = std::move(approve);
  }

  std::function<void()> job_for_thread() override {
    FindIdentities finder = keyring_.finder_for_thread();
    if (!finder) { return {}; }
    return [this, finder = std::move(finder)] { open(finder); };
  }

  int conclude(Progress& progress) override {
    if (!rekeying_ && input_.value().file().bytes_taken() != 0) { input_.emplace(path_); }
    OriginalFile& input = input_.value();
    progress.watch(input.file());
    Rekeying& rekeying = rekeying_ ? *rekeying_ : open(keyring_.finder());
    if (approve_(input.name(), rekeying)) {
      Replacement& replacement = replacement_.emplace(input, input.status().permissions(), report_problem);
      replacement.keep_attributes();
      rekeying.write(replacement);
      replacement.keep_time_nearly();
    }
    rekeying_.reset();
    return 0;
  }

  StagedFile* staged() override { return replacement_ ? &replacement_->staged() : nullptr; }
  void commit() override {
    if (replacement_) { replacement_->commit(); }
  }

 private:
  Rekeying& open(const FindIdentities& finder) {
    return *advising(Reason::not_mdpc, ". If a ciphertext lies further on in it, give that a file of its own",
                     [&] { return &rekeying_.emplace(engine_, input_.value(), finder, recipients_, mode_); });
  }

  const Engine& engine_;
  Keyring& keyring_;
  std::string path_;
  RekeyMode mode_;
  std::span<Recipient* const> recipients_;
  Approve approve_;
  std::optional<OriginalFile> input_;
  std::optional<Rekeying> rekeying_;
  std::optional<Replacement> replacement_;
};

class RekeyCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_secret_keys(syntax, keys_);
    syntax.operands(paths_).values("-r,--recipient", "PUBKEY", recipients_, "A new recipient; may be repeated");
    declare_allow_insecure(syntax, allow_insecure_);
    syntax.flag("--add", add_, "Keep the present recipients too");
    syntax.flag("--full", full_, "Encrypt the data again, under a new file key");
    syntax.flag("--dry-run", dry_run_, "Only tell what would be done");
    syntax.flag("-f,--force", force_, "Go on if a recipient's key is unusable, or if you lock yourself out");
    declare_unwrapping_board(syntax, keys_.board);
    declare_jobs(syntax, jobs_);
    syntax.usage("rekey [-i KEY]... [-r PUBKEY]... [--add | --full] [--dry-run] [-f] PATH...",
                 "Give each recipient its own -r, and without --add name yourself too.\n"
                 "Without -r, each file gets the keys of the nearest .mdpc-recipients above it.\n"
                 "Only --full locks anyone out. Without it, a former recipient who has kept the file key,\n"
                 "or an old copy of the header, can still read the file.");
  }

  int run(Session& session) override {
    const RekeyMode mode = chosen_mode();
    const Engine engine{session.kernels(), threads_for(jobs_, paths_)};
    Keyring keyring = open_keyring(session, keys_, BoardUse::whole_run);
    Audiences audiences{session, recipients_, allow_insecure_, force_};
    std::ranges::for_each(paths_, refuse_key_as_operand);
    const EncryptedFiles files{session, paths_, EncryptedFiles::Use::change};
    const FileList& list = files.list();
    for (std::size_t index = 0; index < list.size(); ++index) {
      const ListedFile file = list[index];
      if (list.files() == 0 ? file.was_named() : !file.is_directory) { audiences.of(file.path); }
      if (dry_run_ && file.was_named()) { session.will_read(file.path, "an input"); }
    }

    if (dry_run_) { listing_.emplace(session); }
    const int status = FileQueue{list, engine.threads}.run([&](const ListedFile& file) {
      auto task = std::make_unique<RekeyTask>(engine, keyring, file.path, mode);
      audiences.refuse_nearer_list(file.path);
      Audience& audience = audiences.of(file.path);
      task->aim(audience.recipients.all(), std::bind_front(&RekeyCommand::approve, this, std::ref(audience)));
      return task;
    });
    if (listing_) { listing_->finish(); }
    return status;
  }

 private:
  bool approve(Audience& audience, const std::string& name, const Rekeying& rekeying) {
    // An -f that was given for a skipped key was not meant for this, so the warning stays.
    if (!add_ && (!force_ || audience.has_skipped_keys)) {
      audience.guard.check(name, rekeying.opener(), !dry_run_ && !force_);
    }
    warn_of_mode_for_list(rekeying);
    if (listing_) {
      listing_->add(name + ": would " + describe(rekeying) + "\n");
    } else {
      report_detail(name + ": " + describe(rekeying));
    }
    return !listing_;
  }

  /// With a list, nobody has spelt out who comes and who goes, so the wrong mode is an easy mistake.
  void warn_of_mode_for_list(const Rekeying& rekeying) {
    if (!recipients_.empty() || has_warned_) { return; }
    const bool drops_some =
        rekeying.mode() == RekeyMode::replace && rekeying.new_recipients() < rekeying.old_recipients();
    has_warned_ = add_ || drops_some;
    if (add_) {
      report_warning("with --add, those on the list who can read a file already get a second stanza; leave it out");
    }
    if (drops_some) { report_warning("the list leaves out former recipients, but only --full locks anyone out"); }
  }

  RekeyMode chosen_mode() const {
    if (paths_.empty()) { throw Error{Reason::usage, "rekey needs files or directories"}; }
    if (add_ && full_) {
      throw Error{Reason::usage, "use either --add or --full: a header does not say who its present recipients are"};
    }
    if (add_) { return RekeyMode::add; }
    return full_ ? RekeyMode::full : RekeyMode::replace;
  }

  KeyChoice keys_;
  std::vector<std::string> recipients_;
  bool allow_insecure_ = false;
  bool add_ = false;
  bool full_ = false;
  bool dry_run_ = false;
  bool force_ = false;
  std::optional<unsigned> jobs_;
  std::vector<std::string> paths_;
  std::optional<Listing> listing_;
  bool has_warned_ = false;
};

const CommandEntry rekey_entry{"rekey", 60, "Change the recipients of files or whole trees",
                               make_command<RekeyCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
