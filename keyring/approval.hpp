// What a user has last approved for a folder's list. It is kept with their own configuration, where no clone or archive
// puts files: approved/HASH has the list's path, and then a line for each key.
#pragma once

#include <filesystem>
#include <map>

#include "formats/keys/keys.hpp"

namespace mdpc::internal {

/// Each key's title, which is printable, by the text of its fingerprint.
using TitledKeys = std::map<std::string, std::string>;

TitledKeys titles_of(std::span<const PublicKey> keys);

/// Empty if no list is approved at that path.
TitledKeys approved_keys(const std::filesystem::path& list);

void remember_approval(const std::filesystem::path& list, const TitledKeys& keys);

/// The file that holds it. Nothing if the user has no directory for that.
std::optional<std::filesystem::path> record_of_approval(const std::filesystem::path& list);

}  // namespace mdpc::internal
