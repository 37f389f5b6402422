#include "formats/age/wrapped_key.hpp"
#include "formats/keys/key_recipient.hpp"
#include "keyring/age/complaints.hpp"
#include "keyring/age/identities.hpp"
#include "keyring/age/state_machines.hpp"

namespace mdpc::internal::age {
namespace {

class Wrapping {
 public:
  Wrapping(const Kernels& kernels, Client& client) : kernels_{kernels}, client_{client}, identities_{kernels, client} {}

  void run() {
    client_.read_requests([this](const Command& command) { take(command); });
    if (keys_.size() + identities_.size() == 0 && complaints_.empty()) {
      complaints_.add_internal({Reason::usage, "age has named no recipient"});
    }
    if (complaints_.empty()) { gather_recipients(); }
    if (complaints_.send_to(client_)) { return; }

    // age then refuses to wrap the same file key for a recipient that a quantum computer would break.
    if (wants_labels_) { client_.deliver("labels postquantum"); }
    for (std::size_t file = 0; file < file_keys_.size() / file_key_bytes; ++file) {
      const ByteView file_key = ByteView{file_keys_}.subspan(file * file_key_bytes, file_key_bytes);
      for (Recipient* recipient : recipients_.all()) {
        const WrappedKey wrapped = WrappedKey::make(*recipient, file_key);
        client_.deliver(fmt::format("recipient-stanza {} {}", file, wrapped.words()), wrapped.message);
      }
    }
  }

 private:
  void take(const Command& command) {
    if (command.name == "add-recipient") {
      complaints_.reading("recipient", named_recipients_++,
                          [&] { keys_.push_back(decode_recipient(key_in(command))); });
    } else if (command.name == "add-identity") {
      complaints_.reading("identity", identities_.size(), [&] { identities_.add(command); });
    } else if (command.name == "wrap-file-key") {
      if (command.body.size() != file_key_bytes || !command.arguments.empty()) {
        return complaints_.add_internal({Reason::damaged, "age has sent a file key that is not 16 bytes alone"});
      }
      const DeadStackWiper wiper;
      append(file_keys_, command.body);
    } else if (command.name == "extension-labels") {
      wants_labels_ = true;
    }
  }

  /// No stanza may be sent if any key fails, and only a trial shows that a key's X25519 half is unsafe.
  void try_recipients_from(std::size_t first) const {
    client_.require_presence();
    PublicBytes unused;
    for (Recipient* recipient : recipients_.all().subspan(first)) { recipient->encapsulate(Context::stanza, unused); }
  }

  void gather_recipients() {
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      recipients_.add(std::make_unique<KeyRecipient>(kernels_, std::move(keys_[i])));
      complaints_.blaming("recipient", i, [&] { try_recipients_from(i); });
    }
    for (std::size_t i = 0; i < identities_.size() && complaints_.empty(); ++i) {
      complaints_.blaming("identity", i, [&] {
        const std::size_t first = recipients_.all().size();
        identities_.add_recipients_for(i, recipients_);
        if (recipients_.all().size() > max_wrapped_keys) {
          throw Error{Reason::past_limit, "past the limit of 1,024 recipients"};
        }
        try_recipients_from(first);
      });
    }
  }

  const Kernels& kernels_;
  Client& client_;
  Complaints complaints_;

  std::size_t named_recipients_ = 0;
  std::vector<PublicKey> keys_;
  Identities identities_;
  SecretBytes file_keys_;
  bool wants_labels_ = false;

  Recipients recipients_;
};

}  // namespace

void wrap_file_keys(const Kernels& kernels, Client& client) {
  Wrapping{kernels, client}.run();
  client.finish();
}

}  // namespace mdpc::internal::age
