// A place that keys come from. A new kind of place is a class here, and a line in keyring.cpp.
#pragma once

#include <string>

#include "formats/message/recipient_and_identity.hpp"

namespace mdpc::internal {

class KeySource {
 public:
  KeySource() = default;
  KeySource(const KeySource&) = delete;
  KeySource& operator=(const KeySource&) = delete;
  virtual ~KeySource() = default;

  /// Whether its identities are of a symmetric suite. A file is for those or for key pairs, and never for both.
  virtual bool offers_symmetric() const { return false; }

  /// Its identities, in the order in which to try them. It may read a file, ask a person or open a port, and so is
  /// called only when no earlier source has a key that fits. An Error with Failure::no_match, or for a missing default
  /// key, means that it has none to offer.
  virtual std::vector<OfferedIdentity> offer() = 0;

  /// Those that it has at hand, if they need nobody and nothing else, and several threads may use them at once.
  virtual std::vector<OfferedIdentity> offer_to_threads() { return {}; }
};

}  // namespace mdpc::internal
