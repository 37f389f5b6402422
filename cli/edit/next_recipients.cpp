#include "cli/edit/next_recipients.hpp"

#include "cli/folder_lists.hpp"
#include "cli/key_options.hpp"
#include "cli/lock_out_guard.hpp"
#include "core/kem/catalogue.hpp"
#include "keyring/board/board_keys.hpp"
#include "keyring/default_key.hpp"

namespace mdpc::internal::cli {
namespace {

Recipients sole(std::unique_ptr<Recipient> recipient) {
  Recipients recipients;
  recipients.add(std::move(recipient));
  return recipients;
}

}  // namespace

NextRecipients::NextRecipients(Session& session, const EditOptions& options, const EditedFile& file,
                               std::shared_ptr<Passphrases> passphrases)
    : session_{session}, options_{options}, file_{file}, passphrases_{std::move(passphrases)} {
  if (options.passphrase) { return; }
  named_ =
      options.recipients.empty() ? read_list() : read_recipients(session, options.recipients, options.allow_insecure);
  if (named_ && !options.force) { refuse_skipped_keys(*named_); }
  if (!named_ && file.old_recipients() > 1) {
    throw Error{
        Reason::usage,
        fmt::format("it has {} recipients, and does not say who they are; give each with -r, or list them in a {}",
                    file.old_recipients(), folder_list_name),
        file.name()};
  }
}

std::optional<KeyFile<PublicKey>> NextRecipients::read_list() const {
  FolderLists lists{session_, options_.allow_insecure};
  const KeyFile<PublicKey>* const list = lists.for_file(file_.destination());
  return list != nullptr ? std::optional{*list} : std::nullopt;
}

std::optional<Recipients> NextRecipients::of_changed_list() const {
  if (!named_ || !options_.recipients.empty()) { return std::nullopt; }
  const std::optional<KeyFile<PublicKey>> now = read_list();
  if (!now) { throw Error{Reason::io, "its list has gone meanwhile, so it was left alone", file_.name()}; }
  if (std::ranges::is_permutation(now->keys, named_->keys)) { return std::nullopt; }
  if (!options_.force) { refuse_skipped_keys(*now); }
  return local_recipients(session_.kernels(), now->keys);
}

std::vector<PublicKey> NextRecipients::own_keys() const {
  const KeyChoice& keys = options_.keys;
  const bool has_board = keys.board.port || keys.board.slot;
  const bool has_secret_keys =
      !keys.key_files.empty() || (!has_board && has_key_in_environment() && !has_default_key());
  if (!has_secret_keys && !has_board) { return read_recipients(session_, {}, options_.allow_insecure).keys; }

  RecipientList own{session_.prompter()};
  if (has_secret_keys) {
    for (PublicKey& key : open_key_files(session_, keys, Purpose::encryption, passphrases_)->public_keys()) {
      own.add(std::move(key));
    }
  }
  if (has_board) {
    BoardConnection connection{session_.key_context(), keys.board};
    own.add(public_key_in_slot(session_.key_context(), connection, keys.board));
  }
  return std::move(own).approved(options_.allow_insecure);
}

DataFor NextRecipients::data_for() const {
  if (options_.passphrase || file_.has_passphrase()) { return DataFor::passphrase; }
  const bool names_keys = named_ || !options_.keys.key_files.empty() || options_.keys.board.port;
  return file_.is_new() && !names_keys ? DataFor::unsaid : DataFor::keys;
}

Recipients NextRecipients::of_new_file() const {
  if (named_) { return local_recipients(session_.kernels(), named_->keys); }
  if (options_.passphrase || (data_for() == DataFor::unsaid && passphrases_->has_file())) {
    return sole(passphrases_->choose());
  }
  return local_recipients(session_.kernels(), own_keys());
}

Recipients NextRecipients::of_old_file() const {
  if (const std::size_t count = named_ ? named_->keys.size() : 1; count < file_.old_recipients()) {
    report_warning(fmt::format("{}: it has {} recipients, and will have {} once it is saved", file_.name(),
                               file_.old_recipients(), count));
  }
  if (options_.passphrase) { return sole(passphrases_->choose()); }

  const OfferedIdentity& opener = file_.opener();
  if (named_) {
    LockOutGuard guard{named_->keys, options_.recipients.empty() ? "put it on the list" : "give it with -r"};
    guard.check(file_.name(), opener, !options_.force);
    return local_recipients(session_.kernels(), named_->keys);
  }
  if (const Suite* const suite = find_suite(opener.identity->suite_id())) {
    require_allowed(*suite, options_.allow_insecure);
    caution_about(session_.prompter(), *suite);
  }
  return sole(opener.recipient());
}

}  // namespace mdpc::internal::cli
