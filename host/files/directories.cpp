#include "host/files/directories.hpp"

#include "host/files/status.hpp"
#include "host/process.hpp"
#include "host/text.hpp"

namespace mdpc::internal {

std::optional<std::filesystem::path> directory_in_environment(const char* name) {
  const std::optional<std::string> path = environment(name);
  return path && path->starts_with('/') ? std::optional<std::filesystem::path>{*path} : std::nullopt;
}

std::optional<std::filesystem::path> configuration_directory() {
  if (const auto config = directory_in_environment("XDG_CONFIG_HOME")) { return *config / "mdpc"; }
  if (const auto home = environment("HOME")) { return *home + "/.config/mdpc"; }
  return std::nullopt;
}

std::filesystem::path temporary_directory() { return directory_in_environment("TMPDIR").value_or("/tmp"); }

std::filesystem::path runtime_directory() {
  if (const auto runtime = directory_in_environment("XDG_RUNTIME_DIR")) { return *runtime / "mdpc"; }
  return temporary_directory() / fmt::format("mdpc-{}", geteuid());
}

void create_private_directories(const std::filesystem::path& path) {
  std::filesystem::path so_far;
  for (const auto& part : path) {
    so_far /= part;
    if (!file_exists(so_far) && mkdir(so_far.c_str(), 0700) != 0 && errno != EEXIST) {
      throw system_failure(printable(so_far.string()), "create");
    }
  }
}

void claim_private_directory(const std::filesystem::path& path) {
  create_private_directories(path);
  const FileStatus status = status_of_link(path).value_or(FileStatus{});
  if (!status.is_directory() || status.st_uid != geteuid() || (status.st_mode & 0077) != 0) {
    throw Error{Reason::not_private, "it is not a directory of yours alone", printable(path.string())};
  }
}

}  // namespace mdpc::internal
