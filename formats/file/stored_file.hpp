// An encrypted file that is read in order to be replaced by another.
#pragma once

#include "formats/file/ciphertext.hpp"
#include "formats/file/payload.hpp"

namespace mdpc::internal {

class StoredFile {
 public:
  /// Reads the header. It refuses a raw message, and armor with other text around it, which would be lost.
  StoredFile(const Kernels& kernels, Source& input, ExtensionTypes known = known_extensions);

  const Header& header() const { return header_; }
  bool is_armored() const { return input_.is_armored(); }

  /// Finds the file key. All below needs that.
  void open(const FindIdentities& find_identities);
  ByteView file_key() const { return file_key_; }
  /// The identity that fitted.
  const OfferedIdentity& opener() const { return opener_; }

  /// One of these may be called, and must read to the end: the first takes the payload as it is.
  void read_bytes(const std::function<void(Source&)>& read);
  void read_segments(const std::function<void(const SealedStream&)>& read);

 private:
  void refuse_other_text() const;

  const Kernels& kernels_;
  Ciphertext input_;
  Header header_;
  OfferedIdentity opener_;
  SecretBytes file_key_;
};

}  // namespace mdpc::internal
