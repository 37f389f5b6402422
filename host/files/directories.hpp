// The directories that are a user's own.
#pragma once

#include <filesystem>
#include <optional>

namespace mdpc::internal {

/// The directory that a variable names. A relative path is ignored, as the XDG Base Directory Specification has it.
std::optional<std::filesystem::path> directory_in_environment(const char* name);

/// mdpc under $XDG_CONFIG_HOME or ~/.config. Nothing without either.
std::optional<std::filesystem::path> configuration_directory();

/// $TMPDIR, or else /tmp.
std::filesystem::path temporary_directory();

/// mdpc under $XDG_RUNTIME_DIR, or else mdpc-UID under the temporary directory.
std::filesystem::path runtime_directory();

/// Creates the directories of a path that are missing, for their owner only.
void create_private_directories(const std::filesystem::path& path);

/// The same, for a place where others can write too. It throws unless the last directory is ours, and closed to them.
void claim_private_directory(const std::filesystem::path& path);

}  // namespace mdpc::internal
