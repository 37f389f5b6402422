// What the things in a tree are, for the commands that choose among them.
#pragma once

#include "cli/files/file_list.hpp"
#include "cli/session.hpp"

namespace mdpc::internal::cli {

bool has_file_suffix(const std::string& path);

/// Whether a plain file starts as a binary ciphertext or as the armor of one.
bool starts_encrypted(const std::string& path);

/// By its name, or by a ciphertext anywhere in it, even a mangled one. A file that cannot be read counts too, so that
/// its failure is heard of.
bool looks_encrypted(const std::string& path);

/// git names each file in its own directory by its hash, so a change there would destroy the history. An encrypted
/// mirror of that directory is not one.
bool is_git_directory(const std::string& path);

/// Each says whether it is that, and if so warns that it is left out.
bool passes_over_link_or_special(const ListedFile& found, const FileStatus& status);
bool passes_over_temporary(const ListedFile& found);

/// A tree's files are too many to announce to the session. This announces one that a listing would be written over.
void guard_from_listing(Session& session, const ListedFile& found, const FileStatus& status);

}  // namespace mdpc::internal::cli
