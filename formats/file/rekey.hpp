// Changing the recipients of a file.
#pragma once

#include "formats/file/encryption.hpp"
#include "formats/file/stored_file.hpp"

namespace mdpc::internal {

enum class RekeyMode : std::uint8_t {
  replace,  ///< A new header over the same payload, which is copied unread.
  add,      ///< The same, with the old stanzas kept.
  full,     ///< A new file key, and so a new payload. Only this takes anything from a former recipient.
};

class Rekeying {
 public:
  /// Opens the header, and refuses all that can be refused before the payload. It borrows the input and the recipients.
  Rekeying(const Engine& engine, Source& input, const FindIdentities& find_identities,
           std::span<Recipient* const> recipients, RekeyMode mode, ExtensionTypes known = known_extensions);

  /// A change from or to a passphrase always encrypts again.
  RekeyMode mode() const { return mode_; }
  /// The identity that fitted.
  const OfferedIdentity& opener() const { return old_.opener(); }
  std::size_t old_recipients() const { return old_.header().stanzas().size(); }
  std::size_t new_recipients() const { return recipients_.size() + (mode_ == RekeyMode::add ? old_recipients() : 0); }

  /// Writes the new file, with the old one's extensions, and armored if that is. Spans stay as they are, unchecked.
  void write(Sink& output);

 private:
  void write_binary(Sink& output);

  const Engine& engine_;
  std::span<Recipient* const> recipients_;
  RekeyMode mode_;
  StoredFile old_;
};

}  // namespace mdpc::internal
