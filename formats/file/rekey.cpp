#include "formats/file/rekey.hpp"

#include "formats/armor/writer.hpp"
#include "formats/file/payload.hpp"
#include "formats/message/suite_ids.hpp"

namespace mdpc::internal {
namespace {

Source& file_in(Ciphertext& input) {
  if (input.is_raw()) {
    throw Error{Reason::damaged, "a raw message has no header to change; decrypt it and encrypt it again"};
  }
  return input.bytes();
}

}  // namespace

Rekeying::Rekeying(const Engine& engine, Source& input, const FindIdentities& find_identities,
                   std::span<Recipient* const> recipients, RekeyMode mode, ExtensionTypes known)
    : engine_{engine},
      recipients_{recipients},
      mode_{mode},
      input_{engine.kernels, input, false},
      header_{file_in(input_), known} {
  refuse_other_text();
  // Whoever knows the passphrase would otherwise hold the file key of a file that others trust, and the reverse.
  if (std::ranges::any_of(header_.suite_ids(), is_symmetric) ||
      std::ranges::any_of(recipients, is_symmetric, &Recipient::suite_id)) {
    if (mode == RekeyMode::add) {
      throw Error{Reason::passphrase_beside_keys, "a passphrase cannot share a file with keys"};
    }
    mode_ = RekeyMode::full;
  }
  if (header_.extensions().size() + new_recipients() > max_stanzas) {
    throw Error{Reason::past_limit, "it would be past the limit of 1,024 recipients"};
  }
  file_key_ = header_.open([&](std::span<const std::uint16_t> suite_ids, const TryIdentity& fits) {
    find_identities(suite_ids, [&](const OfferedIdentity& offered) { return fits(opener_ = offered); });
  });
}

void Rekeying::refuse_other_text() const {
  if (input_.has_other_text()) {
    throw Error{Reason::damaged,
                "it has other text around its armor, which would be lost; put the block in a file of its own"};
  }
}

void Rekeying::write_binary(Sink& output) {
  if (mode_ == RekeyMode::full) {
    const Payload old{engine_.kernels, input_.bytes(), header_, file_key_};
    const auto new_key = start_file(engine_.kernels, output, recipients_, header_.extensions());
    return reseal_stream(old.stream(), *new_key, output, engine_.threads);
  }
  std::vector<Stanza> stanzas = mode_ == RekeyMode::add ? header_.stanzas() : std::vector<Stanza>{};
  for (Recipient* recipient : recipients_) { stanzas.push_back(make_stanza(*recipient, file_key_)); }
  output.write(encode_header(stanzas, file_key_, header_.extensions()));
  copy_rest(output, input_.bytes());
}

void Rekeying::write(Sink& output) {
  if (!input_.is_armored()) { return write_binary(output); }
  ArmorWriter armor{engine_.kernels, output, Label::encrypted_file};
  try {
    write_binary(armor);
  } catch (const Error& error) { throw input_.explain(error); }
  refuse_other_text();
  armor.finish();
}

}  // namespace mdpc::internal
