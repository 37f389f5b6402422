// Where edits go that cannot be saved in their own file.
#pragma once

#include <filesystem>

#include "cli/edit/reviser.hpp"
#include "formats/file/encryption.hpp"

namespace mdpc::internal::cli {

/// Finishes the file under a new name: beside `place`, or else among the user's own files, or else in a temporary
/// directory. If no disk takes it, it goes to standard error as armor. Returns a sentence that says which. A `place`
/// that is only a name keeps it out of its own folder. If the signer, which may be null, fails, the file goes unsigned.
std::string rescue(const BegunFile& file, const Signer* signer, const Reviser& edits,
                   const std::filesystem::path& place, bool armored);

}  // namespace mdpc::internal::cli
