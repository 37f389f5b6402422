#include "formats/file/rekey.hpp"

#include "formats/message/suite_ids.hpp"
#include "host/streams/memory_stream.hpp"

namespace mdpc::internal {

Rekeying::Rekeying(const Engine& engine, Source& input, const FindIdentities& find_identities,
                   std::span<Recipient* const> recipients, RekeyMode mode, ExtensionTypes known)
    : engine_{engine}, recipients_{recipients}, mode_{mode}, old_{engine.kernels, input, known} {
  // Whoever knows the passphrase would otherwise hold the file key of a file that others trust, and the reverse.
  if (std::ranges::any_of(old_.header().suite_ids(), is_symmetric) ||
      std::ranges::any_of(recipients, is_symmetric, &Recipient::suite_id)) {
    if (mode == RekeyMode::add) {
      throw Error{Reason::passphrase_beside_keys, "a passphrase cannot share a file with keys"};
    }
    mode_ = RekeyMode::full;
  }
  check_recipient_count(new_recipients(), old_.header().extensions());
  old_.open(find_identities);
}

void Rekeying::write_binary(Sink& output) {
  const Header& header = old_.header();
  if (mode_ == RekeyMode::full) {
    return old_.read_segments([&](const SealedStream& segments) {
      const auto new_key = start_file(engine_.kernels, output, recipients_, header.extensions());
      reseal_stream(segments, *new_key, output, engine_.threads);
    });
  }
  std::vector<Stanza> stanzas = mode_ == RekeyMode::add ? header.stanzas() : std::vector<Stanza>{};
  for (Recipient* recipient : recipients_) { stanzas.push_back(make_stanza(*recipient, old_.file_key())); }
  output.write(encode_header(stanzas, old_.file_key(), header.extensions()));
  old_.read_bytes([&](Source& payload) { copy_rest(output, payload); });
}

void Rekeying::write(Sink& output) {
  in_form(engine_.kernels, output, {.armored = old_.is_armored()}, [&](Sink& binary) { write_binary(binary); });
}

}  // namespace mdpc::internal
