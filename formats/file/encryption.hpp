// Encrypting and decrypting whole streams. Every failure is an Error, or whatever a source or sink throws.
#pragma once

#include "formats/message/recipient_and_identity.hpp"
#include "formats/message/salvage.hpp"
#include "formats/signature/expected_signers.hpp"

namespace mdpc::internal {

/// How the work is done, which never changes its result.
struct Engine {
  const Kernels& kernels;
  unsigned threads;
};

struct Form {
  bool raw = false;  ///< The paper's s' ‖ T ‖ τ ‖ IV, for exactly one public key, rather than a file.
  bool armored = false;
};

/// Has a binary ciphertext written, through armor if the form has that.
void in_form(const Kernels& kernels, Sink& output, Form form, const std::function<void(Sink&)>& write_binary);

/// After a failure, what was written lacks its last segment, and readers refuse it. A signer may be null.
void encrypt(const Engine& engine, Sink& output, Source& data, std::span<Recipient* const> recipients, Form form,
             const Signer* signer = nullptr);

/// The header and the key of a file whose data is yet to come. All that can fail for a recipient is then over.
class BegunFile {
 public:
  BegunFile(const Engine& engine, std::span<Recipient* const> recipients, bool may_be_signed = false);

  /// After a failure it may be called again, for the same data, and also without the signer.
  void finish(Sink& output, Source& data, bool armored, const Signer* signer = nullptr) const;

 private:
  struct Start {
    PublicBytes bytes;
    std::unique_ptr<MessageKey> key;
  };

  Engine engine_;
  Start unsigned_;
  std::optional<Start> signed_;
};

/// So many bytes from an offset, or all from there if their sum is too large.
inline Range range_from(std::uint64_t offset, std::uint64_t length) {
  return {offset, offset + std::min(length, Range::to_the_end - offset)};
}

/// open_spans or open_stream, whichever these segments need.
void open_data(const Engine& engine, Sink& data, const SealedStream& sealed, const ExpectedSigners& signers,
               Range range = {});

/// Everything written is authentic, but it is only all of the data if this returns. It returns a cause for each further
/// ciphertext in the input that was too mangled to be read, and so was skipped.
std::vector<Error> decrypt(const Engine& engine, Sink& data, Source& input, const FindIdentities& find_identities,
                           bool said_raw, Range range = {}, const ExpectedSigners& signers = {});

/// As `decrypt`, but it reports damage and goes on: past broken armor, a damaged header, and segments that are damaged
/// or out of place. See salvage_header, salvage_stream and salvage_spans. It is still an Error if the segments' key
/// cannot be found, or if the file is not by an expected signer.
std::vector<Error> salvage(const Engine& engine, Sink& data, Source& input, const FindIdentities& find_identities,
                           bool said_raw, const DamageReport& report, const ExpectedSigners& signers = {});

/// A salvage that writes nothing and searches for nothing. It reports no damage exactly if `decrypt` would succeed.
std::vector<Error> verify(const Engine& engine, Source& input, const FindIdentities& find_identities, bool said_raw,
                          const DamageReport& report, const ExpectedSigners& signers = {});

}  // namespace mdpc::internal
