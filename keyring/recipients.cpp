#include "keyring/recipients.hpp"

#include "core/kem/catalogue.hpp"
#include "formats/file/stanzas.hpp"
#include "formats/keys/key_name.hpp"
#include "formats/keys/key_recipient.hpp"

namespace mdpc::internal {

void require_allowed(const Suite& suite, bool allow_insecure) {
  if (suite.standing != Standing::research || allow_insecure) { return; }
  throw Error{Reason::research_suite, fmt::format("{} is a research suite, and must not protect real data: {}",
                                                  suite.name, suite.known_attacks)};
}

void caution_about(Prompter& prompter, const KeySuite& suite) {
  if (suite.standing != Standing::paper) { return; }
  prompter.warn(
      {Reason::usage,
       fmt::format("{} is for study: a sender who sees whether decryption works can recover the key; prefer {}",
                   suite.name, default_suite().name)});
}

void RecipientList::add(PublicKey key) {
  const Suite& suite = for_encryption(*key.suite);
  const Fingerprint fingerprint = key.fingerprint();
  if (fingerprints_.contains(fingerprint)) { return; }
  if (keys_.size() == max_stanzas) { throw Error{Reason::past_limit, "past the limit of 1,024 recipients"}; }
  prompter_.inform(fmt::format("recipient {} ({})", key_title(fingerprint, key.name), suite.name));
  fingerprints_.insert(fingerprint);
  keys_.push_back(std::move(key));
}

std::vector<PublicKey> RecipientList::approved(bool allow_insecure) && {
  for (const PublicKey& key : keys_) { require_allowed(for_encryption(*key.suite), allow_insecure); }
  for (const Suite& suite : all_suites()) {
    if (std::ranges::count(keys_, &suite, &PublicKey::suite) != 0) { caution_about(prompter_, suite); }
  }
  return std::move(keys_);
}

Recipients local_recipients(const Kernels& kernels, std::vector<PublicKey> keys) {
  Recipients recipients;
  for (PublicKey& key : keys) { recipients.add(std::make_unique<KeyRecipient>(kernels, std::move(key))); }
  return recipients;
}

}  // namespace mdpc::internal
