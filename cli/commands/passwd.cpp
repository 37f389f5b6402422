// `mdpc passwd`: changes the passphrase of the keys in a file, in place.
#include "cli/advice.hpp"
#include "cli/command.hpp"
#include "cli/key_options.hpp"
#include "host/files/replacement.hpp"
#include "keyring/default_key.hpp"

namespace mdpc::internal::cli {
namespace {

std::unique_ptr<Passphrase> choose_new_passphrase(Passphrases& passphrases) {
  return advising(Reason::new_passphrase_needed, ", and there is no terminal to ask on; use --new-passphrase-file",
                  [&] { return passphrases.choose(); });
}

class PasswdCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_secret_keys(syntax, keys_);
    syntax.value("--new-passphrase-file", "FILE", new_passphrase_file_,
                 "Take the new passphrase from FILE's first line");
    syntax.flag("--remove", remove_, "Leave the key without a passphrase");
    syntax.operands(operands_).usage("passwd [KEY | -i KEY] [--remove]", default_key_note);
  }

  int run(Session& session) override {
    const std::vector<std::string> named = with_key_operand(keys_, operands_, "passwd").key_files;
    if (remove_ && new_passphrase_file_) { throw Error{Reason::usage, "use either --remove or --new-passphrase-file"}; }
    const std::string path = named.empty() ? find_default_key() : named.front();
    Passphrases old_ones{session.key_context(), keys_.passphrase_file};
    Passphrases new_ones{session.key_context(), new_passphrase_file_};
    if (named.empty()) { warn_of_unread_input(session, "name the file of any other key"); }
    OriginalFile original{path};

    std::unique_ptr<Passphrase> chosen;
    const auto change = [&](StoredKey stored) -> StoredKey {
      const auto* locked = std::get_if<LockedKey>(&stored);
      SecretKey key =
          locked != nullptr ? old_ones.unlock(*locked, original.name()) : std::get<SecretKey>(std::move(stored));
      if (remove_) { return key; }
      // For a key without a passphrase, --passphrase-file alone can only mean the new one.
      const bool is_first = locked == nullptr && !new_passphrase_file_;
      if (!chosen) { chosen = choose_new_passphrase(is_first ? old_ones : new_ones); }
      return LockedKey::lock(key, *chosen);
    };
    const ChangedKeyFile changed =
        concerning(original.name(), [&] { return change_secret_keys(session.kernels(), original, change); });

    warn_of_skipped(session.prompter(), original.name(), changed.skipped);
    Replacement replacement{original, private_mode, report_problem};
    if (replacement.others_can_read()) { warn_of_open_mode(original.name()); }
    replacement.write(changed.text);
    replacement.commit();
    return 0;
  }

 private:
  KeyChoice keys_;
  std::vector<std::string> operands_;
  std::optional<std::string> new_passphrase_file_;
  bool remove_ = false;
};

const CommandEntry passwd_entry{"passwd", 80, "Add, change or remove a key's passphrase", make_command<PasswdCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
