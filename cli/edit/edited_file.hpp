// The file that `edit` changes or creates.
#pragma once

#include "formats/file/encryption.hpp"
#include "formats/file/stored_file.hpp"
#include "formats/message/suite_ids.hpp"
#include "host/files/original_file.hpp"
#include "host/files/output_file.hpp"

namespace mdpc::internal::cli {

class EditedFile {
 public:
  /// Reads the header, if the file exists. It refuses all that it can without a key, such as a directory in which the
  /// edits could not be saved.
  EditedFile(const Kernels& kernels, const std::string& path);

  const std::string& name() const { return name_; }
  const Destination& destination() const { return to_; }

  bool is_new() const { return !stored_; }
  bool is_armored() const { return stored_ && stored_->is_armored(); }
  bool is_signed() const { return stored_ && stored_->header().is_signed(); }
  bool has_passphrase() const { return stored_ && is_symmetric(stored_->header().stanzas().front().suite_id); }
  std::size_t old_recipients() const { return stored_ ? stored_->header().stanzas().size() : 0; }

  /// These two are for a file that is not new. The second is the identity that has fitted.
  SecretBytes decrypt(const Engine& engine, const FindIdentities& find_identities, const ExpectedSigners& signers);
  const OfferedIdentity& opener() const { return stored_.value().opener(); }

  /// Puts what `write` makes in its place, whole or not at all. It refuses if anyone has changed or made the file
  /// since.
  void save(const std::function<void(Sink&)>& write);

 private:
  std::string name_;
  Destination to_;
  std::optional<OriginalFile> original_;
  std::optional<StoredFile> stored_;
};

}  // namespace mdpc::internal::cli
