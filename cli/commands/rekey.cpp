// `mdpc rekey`: changes the recipients of files, in place.
#include "formats/file/rekey.hpp"
#include "cli/advice.hpp"
#include "cli/audiences.hpp"
#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/each_file.hpp"
#include "cli/encrypted_files.hpp"
#include "cli/key_options.hpp"
#include "host/files/replacement.hpp"
#include "host/status_line.hpp"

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
    const EncryptedFiles files{paths_};
    for (const std::string& path : files.paths().empty() ? paths_ : files.paths()) { audiences.of(path); }

    std::unique_ptr<Output> listing;
    if (dry_run_) {
      for (const std::string& path : files.paths()) { session.will_read(path, "an input"); }
      listing = session.open_output("-", Content::listing);
    }

    const int status = for_each_file(files.paths(), [&](const std::string& path, Progress& progress) {
      OriginalFile input{path};
      audiences.refuse_nearer_list(path);
      Audience& audience = audiences.of(path);
      progress.watch(input.file());
      Rekeying rekeying =
          advising(Reason::not_mdpc, ". If a ciphertext lies further on in it, give that a file of its own",
                   [&] { return Rekeying{engine, input, keyring.finder(), audience.recipients.all(), mode}; });
      // An -f that was given for a skipped key was not meant for this, so the warning stays.
      if (!add_ && (!force_ || audience.has_skipped_keys)) {
        audience.guard.check(input.name(), rekeying.opener(), !dry_run_ && !force_);
      }
      warn_of_mode_for_list(rekeying);
      if (listing) {
        clear_status();
        listing->write(bytes_of(input.name() + ": would " + describe(rekeying) + "\n"));
        return 0;
      }
      report_detail(input.name() + ": " + describe(rekeying));
      Replacement replacement{input, input.status().permissions(), report_problem};
      replacement.keep_attributes();
      rekeying.write(replacement);
      replacement.commit();
      return 0;
    });
    if (listing) { listing->commit(); }
    return std::max(status, files.status());
  }

 private:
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
  bool has_warned_ = false;
};

const CommandEntry rekey_entry{"rekey", 60, "Change the recipients of files or whole trees",
                               make_command<RekeyCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
