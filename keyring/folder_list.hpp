// A folder's list of recipients. Whoever can write to the folder, or sends a copy of it, can plant or change the list.
// So it counts only while its keys are those that the user has last approved at that path.
#pragma once

#include <filesystem>

#include "formats/keys/key_file.hpp"
#include "keyring/key_context.hpp"

namespace mdpc::internal {

inline constexpr std::string_view folder_list_name = ".mdpc-recipients";

/// The nearest thing of that name, of any kind, in a directory or above it, as far up as the user may look. The
/// directory's path is absolute, and has no links.
std::optional<std::filesystem::path> find_folder_list(const std::filesystem::path& directory);

/// The same for a file that is about to be written. To remove a list is a way to change it, since another list or the
/// default key then serves. So an approved one that has gone from the way up needs approval too.
std::optional<std::filesystem::path> find_list_in_force(Prompter& prompter, const std::filesystem::path& directory);

/// A link is a third way. This throws if a path, as it was given, lies under a list that its real place does not.
void refuse_link_out_of_list(const std::string& given_path, const std::filesystem::path& place);

/// Its keys, under the rules of recipients.hpp. If they are not the approved ones, a person is shown the difference and
/// asked. Without a person, that is Reason::list_not_approved.
KeyFile<PublicKey> read_folder_list(KeyContext context, const std::filesystem::path& list, bool allow_insecure);

}  // namespace mdpc::internal
