// A folder's list of recipients. Whoever can write to the folder, or sends a copy of it, can plant or change the list.
// So it counts only while its keys are those that the user has last approved at that path.
#pragma once

#include <filesystem>

#include "formats/keys/key_file.hpp"
#include "keyring/key_context.hpp"

namespace mdpc::internal {

inline constexpr std::string_view folder_list_name = ".mdpc-recipients";

/// The nearest thing of that name, of any kind, in a directory or above it. The directory's path has no links.
std::optional<std::filesystem::path> find_folder_list(const std::filesystem::path& directory);

/// Its keys, under the rules of recipients.hpp. If they are not the approved ones, a person is shown the difference and
/// asked. Without a person, that is Reason::list_not_approved.
KeyFile<PublicKey> read_folder_list(KeyContext context, const std::filesystem::path& list, bool allow_insecure);

}  // namespace mdpc::internal
