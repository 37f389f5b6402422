#include "cli/encrypter.hpp"

#include "cli/key_options.hpp"
#include "formats/file/ciphertext.hpp"
#include "formats/file/size.hpp"
#include "keyring/board/board_keys.hpp"

namespace mdpc::internal::cli {
namespace {

/// Nothing unless the output is there already, and is for a passphrase.
std::optional<Stanza> passphrase_stanza_in(const Kernels& kernels, const Destination& output) {
  if (!output.existing || output.place().empty()) { return std::nullopt; }
  try {
    InputFile file{output.place()};
    Ciphertext ciphertext{kernels, file, false};
    const Stanza stanza = Header{ciphertext.bytes()}.stanzas().front();
    return stanza.suite_id == Passphrase::id ? std::optional{stanza} : std::nullopt;
  } catch (const Error&) { return std::nullopt; }
}

}  // namespace

Encrypter::Encrypter(Session& session, const RecipientChoice& choice, Passphrases& passphrases, SigningOption& signing,
                     Form form, const FileOptions& options)
    : session_{session},
      choice_{choice},
      signing_{signing},
      form_{form},
      options_{options},
      passphrases_{passphrases},
      connection_{session.key_context(), choice.board, options.board_use()},
      lists_{session, choice.allow_insecure} {}

void Encrypter::settle(InputsToOutputs& files) {
  settle_recipients(files);
  if (!options_.dry_run && (options_.names_outputs_after_inputs() || options_.exec)) { signing_.signer(); }
}

void Encrypter::settle_recipients(InputsToOutputs& files) {
  if (choice_.wants_passphrase()) {
    shares_passphrase_ = files.are_several();
    if (options_.dry_run) { return; }
    if (options_.update) {
      files.visit_destinations([&](const Destination& to) { return !take_passphrase_of(to); });
    }
    if (!options_.names_outputs_after_inputs() && !options_.exec) { return; }
  }
  files.visit_destinations([&](const Destination& to) {
    audience_of(list_for(to));
    return !choice_.names_any();
  });
}

/// A slip of the finger must not leave a folder whose files have two passphrases. False if the file tells nothing.
bool Encrypter::take_passphrase_of(const Destination& earlier) {
  const std::optional<Stanza> stanza = passphrase_stanza_in(session_.kernels(), earlier);
  if (!stanza) { return false; }
  const RecalledSecret secret = passphrases_.recall("Passphrase", [&](Passphrase& passphrase) {
    if (passphrase.unwrap(stanza->message)) { use_passphrase(passphrase.copy()); }
    return passphrase_ != nullptr;
  });
  if (passphrase_ != nullptr) { return true; }
  throw Error{Reason::wrong_passphrase,
              "it has another passphrase, so nothing was updated; to change that, use -f without --update",
              earlier.name}
      .with_remark(secret.doubts());
}

void Encrypter::use_passphrase(std::unique_ptr<Passphrase> passphrase) {
  passphrase_ = passphrase.get();
  audiences_[nullptr].add(std::move(passphrase));
}

std::span<Recipient* const> Encrypter::audience_of(List list) {
  Recipients& recipients = audiences_[list];
  if (recipients.all().empty() && choice_.wants_passphrase()) { use_passphrase(passphrases_.choose_or_make_up()); }
  if (recipients.all().empty()) { recipients = key_recipients(list); }
  return recipients.all();
}

Recipients Encrypter::key_recipients(List list) {
  std::vector<PublicKey> keys;
  if (list != nullptr) {
    keys = list->keys;
  } else if (choice_.board.port && choice_.keys.empty()) {
    keys.push_back(public_key_in_slot(session_.key_context(), connection_, choice_.board));
    caution_about(session_.prompter(), *keys.front().suite);
  } else {
    keys = read_recipients(session_, choice_.keys, choice_.allow_insecure).keys;
  }
  if (signing_.is_given()) { check_recipient_count(keys.size(), std::array{signed_extension()}); }
  if (form_.raw && (keys.size() > 1 || choice_.keys.size() > 1)) {
    throw Error{Reason::usage, "--raw takes exactly one recipient"};
  }
  return choice_.board.port ? board_recipients(connection_, std::move(keys))
                            : local_recipients(session_.kernels(), std::move(keys));
}

void Encrypter::refuse_silent_change(const ReplacedCiphertext& old, const Destination& to,
                                     std::span<Recipient* const> default_recipients) const {
  if (options_.force) { return; }
  if (!default_recipients.empty() && old.has_other_kind_than(default_recipients)) {
    throw Error{Reason::io,
                "it is not for the default key alone; name its recipients with -r or -p, or use -f to change them",
                to.name};
  }
  if (old.is_signed() && !signing_.is_given()) {
    throw Error{Reason::io, "it is signed, and its replacement would not be; use --sign, or -f to drop the signature",
                to.name};
  }
}

std::span<Recipient* const> Encrypter::default_recipients_for(List list) {
  const bool are_by_default = !choice_.names_any() && !choice_.board.port && list == nullptr;
  return are_by_default ? audience_of(nullptr) : std::span<Recipient* const>{};
}

void Encrypter::rehearse(const Destination& to) {
  refuse_silent_change({session_.kernels(), to}, to, default_recipients_for(list_for(to)));
}

Converter::Convert Encrypter::prepare(const Destination& to) {
  const List list = list_for(to);
  const std::span<Recipient* const> recipients = audience_of(list);
  if (shares_passphrase_) { passphrase_->share_encapsulation(); }
  const std::span<Recipient* const> by_default = default_recipients_for(list);
  const Signer* const signer = signing_.signer();
  return [this, recipients, by_default, signer](const Engine& engine, Output& output, Source& input,
                                                const InputFile& file) {
    const ReplacedCiphertext old{engine.kernels, output.destination()};
    refuse_silent_change(old, output.destination(), by_default);
    if (old.is_signed() && signer == nullptr) {
      report_warning(output.name() + ": it was signed, and the file that replaces it is not; --sign signs it");
    }
    old.warn_of_lost_recipients(recipients, !by_default.empty());
    encrypt(engine, output, input, recipients, form_, signer);
    old.warn_if_empty(file, options_.exec);
    return 0;
  };
}

bool Encrypter::has_right_size(const Destination& to, const ListedFile& /*file*/, const FileStatus& status) {
  std::vector<std::uint16_t> suite_ids;
  if (choice_.wants_passphrase()) {
    suite_ids.push_back(Passphrase::id);
  } else {
    std::ranges::transform(audience_of(list_for(to)), std::back_inserter(suite_ids), &Recipient::suite_id);
  }
  return to.existing.value_or(FileStatus{}).size() ==
         ciphertext_bytes(suite_ids, status.size(), form_, signing_.is_given());
}

}  // namespace mdpc::internal::cli
