// Files of public keys. Data encrypted to a .pub that is left over from another key would be lost, so each is checked
// against the secret key beside it, if there is one.
#pragma once

#include "formats/keys/key_file.hpp"
#include "keyring/key_context.hpp"

namespace mdpc::internal {

/// It warns of each key that it skips, and gives those causes the name.
KeyFile<PublicKey> read_public_key_text(KeyContext context, Source& text, const std::string& name, Purpose purpose);

/// The same for a file, where "-" is standard input. It also warns of a .pub that is left over.
KeyFile<PublicKey> read_public_key_file(KeyContext context, const std::string& path, Purpose purpose);

/// The default key's .pub. Nobody has chosen it for this run, so one that is left over is an Error. If there is none,
/// it is rebuilt from the secret key, and not written.
std::vector<PublicKey> read_default_recipient(KeyContext context);

}  // namespace mdpc::internal
