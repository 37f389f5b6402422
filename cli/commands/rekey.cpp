// `mdpc rekey`: changes the recipients of files, in place.
#include <map>

#include "cli/advice.hpp"
#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/consent.hpp"
#include "cli/each_file.hpp"
#include "cli/encrypted_files.hpp"
#include "cli/key_options.hpp"
#include "formats/file/rekey.hpp"
#include "host/files/replacement.hpp"
#include "host/status_line.hpp"
#include "keyring/recipients.hpp"

namespace mdpc::internal::cli {
namespace {

/// `-r a.pub b.pub DIR` would otherwise change all of DIR, and lock b out.
void refuse_key_as_operand(const std::string& path) {
  const std::string name = input_name(path);
  if (keys_in_file(path, status_of(path).value_or(FileStatus{}), name).value_or(HeldKeys::none) != HeldKeys::none) {
    throw Error{Reason::usage, "it holds a key, so nothing was changed; give each key its own -r or -i", name};
  }
}

/// Keeps users from locking themselves out unawares. It speaks up once for each key that opens files.
class LockOutGuard {
 public:
  explicit LockOutGuard(std::span<const PublicKey> recipients) {
    for (const PublicKey& key : recipients) { may_go_on_[key.fingerprint()] = true; }
  }

  void check(const std::string& name, const OfferedIdentity& opener, bool may_ask) {
    if (!may_go_on_.contains(opener.fingerprint)) {
      const std::string loss =
          opener.fingerprint
              ? fmt::format(
                    "{}: the key that opened it, {} ({}), is not among the new recipients, and will be locked out of "
                    "this and any further file that it opens; to keep it, use --add or give it with -r",
                    name, opener.place, key_title(*opener.fingerprint, opener.name))
              : name + ": the passphrase will no longer open it, or any further file; only the keys of -r will";
      if (!may_ask) { report_warning(loss); }
      may_go_on_[opener.fingerprint] = !may_ask || consents_to(loss, "Really go on?");
    }
    if (!may_go_on_[opener.fingerprint]) { throw Error{Reason::io, "it was left as it is", name}; }
  }

 private:
  std::map<std::optional<Fingerprint>, bool> may_go_on_;
};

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
    syntax.flag("-f,--force", force_, "Go on if a key in PUBKEY is unusable, or if you lock yourself out");
    declare_unwrapping_board(syntax, keys_.board);
    declare_jobs(syntax, jobs_);
    syntax.usage("rekey [-i KEY]... -r PUBKEY... [--add | --full] [--dry-run] [-f] PATH...",
                 "Give each recipient its own -r, and without --add name yourself too.\n"
                 "Only --full locks anyone out. Without it, a former recipient who has kept the file key,\n"
                 "or an old copy of the header, can still read the file.");
  }

  int run(Session& session) override {
    const RekeyMode mode = chosen_mode();
    const Engine engine{session.kernels(), threads_for(jobs_, paths_)};
    Keyring keyring = open_keyring(session, keys_, BoardUse::whole_run);
    KeyFile<PublicKey> listed = read_recipients(session, recipients_, allow_insecure_);
    if (!listed.skipped.empty() && !force_) {
      throw listed.skipped.front().with_remark(
          "Nothing was changed, because its owner would be left out; mend it, put # before its lines, or use -f to go "
          "on without it");
    }
    LockOutGuard guard{listed.keys};
    const Recipients recipients = local_recipients(session.kernels(), std::move(listed.keys));
    std::ranges::for_each(paths_, refuse_key_as_operand);
    const EncryptedFiles files{paths_};

    std::unique_ptr<Output> listing;
    if (dry_run_) {
      for (const std::string& path : files.paths()) { session.will_read(path, "an input"); }
      listing = session.open_output("-", Content::listing);
    }

    const int status = for_each_file(files.paths(), [&](const std::string& path, Progress& progress) {
      OriginalFile input{path};
      progress.watch(input.file());
      Rekeying rekeying =
          advising(Reason::not_mdpc, ". If a ciphertext lies further on in it, give that a file of its own",
                   [&] { return Rekeying{engine, input, keyring.finder(), recipients.all(), mode}; });
      // An -f that was given for a skipped key was not meant for this, so the warning stays.
      if (!add_ && (!force_ || !listed.skipped.empty())) {
        guard.check(input.name(), rekeying.opener(), !dry_run_ && !force_);
      }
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
  RekeyMode chosen_mode() const {
    if (recipients_.empty()) { throw Error{Reason::usage, "rekey needs the new recipients, with -r"}; }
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
};

const CommandEntry rekey_entry{"rekey", 60, "Change the recipients of files or whole trees",
                               make_command<RekeyCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
