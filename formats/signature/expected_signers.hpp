// Whose signature a reader insists on, if anyone's.
#pragma once

#include <functional>
#include <set>

#include "formats/signature/span.hpp"

namespace mdpc::internal {

struct ExpectedSigners {
  /// If there are none, a file may be unsigned, or signed by anyone. Its signatures are checked all the same.
  std::set<Fingerprint> fingerprints;

  /// If set, it hears the stamp of a signed file: once, after the first span that is accepted, and before its data.
  std::function<void(const Stamp&)> hear;

  bool accepts(const Fingerprint& signer) const { return fingerprints.empty() || fingerprints.contains(signer); }

  /// Throws if any signer is expected. `cause` says why the input has none.
  void allow_unsigned(const char* cause = "it is not signed, so anyone may have made it") const;

  static Error refusal_of(const Fingerprint& signer);
};

}  // namespace mdpc::internal
