// Reads a file that may be damaged, and tells users what it has lost.
#pragma once

#include "formats/file/encryption.hpp"

namespace mdpc::internal::cli {

/// A ciphertext, and what it takes to open it.
struct Suspect {
  const Engine& engine;
  Source& input;
  std::string name;  ///< For messages.
  const FindIdentities& find_identities;
  bool said_raw;
  const ExpectedSigners& signers;
};

/// Both report each damaged range, and return the exit status.
int salvage_and_report(const Suspect& file, Sink& data);
int verify_and_report(const Suspect& file);

}  // namespace mdpc::internal::cli
