#include "host/files/memory_files.hpp"

#include <sys/mman.h>

#include <cstdlib>

#include "host/files/directories.hpp"
#include "host/files/transfer.hpp"
#include "host/text.hpp"

namespace mdpc::internal {

Descriptor file_in_memory(ByteView contents) {
  constexpr const char* name = "a file in memory";
  Descriptor file{memfd_create("mdpc", MFD_CLOEXEC)};
  if (!file.is_open() || fchmod(file.get(), private_mode) != 0) { throw system_failure(name, "create"); }
  write_all(file.get(), {&contents, 1}, name);
  if (lseek(file.get(), 0, SEEK_SET) != 0) { throw system_failure(name, "write"); }
  return file;
}

bool DirectoryInMemory::create_under(const std::filesystem::path& parent) {
  path_ = parent / "mdpc-edit-XXXXXX";
  const SignalsDeferred deferred;
  if (!is_in_memory(parent) || mkdtemp(path_.data()) == nullptr) { return false; }
  removal_.emplace(UndoOnSignal::RemoveTree{path_.c_str()});
  chmod(path_.c_str(), 0700);  // The umask may have taken more.
  return true;
}

DirectoryInMemory::DirectoryInMemory() {
  for (const auto& parent :
       {directory_in_environment("XDG_RUNTIME_DIR"), {"/dev/shm"}, directory_in_environment("TMPDIR"), {"/tmp"}}) {
    if (parent && create_under(*parent)) { return; }
  }
  throw Error{
      Reason::no_place_in_memory,
      "there is no place in memory for the plaintext: none of $XDG_RUNTIME_DIR, /dev/shm, $TMPDIR and /tmp is a "
      "tmpfs that you may write to"};
}

DirectoryInMemory::~DirectoryInMemory() {
  if (removal_) { removal_->undo(); }
}

std::filesystem::path DirectoryInMemory::add_file(const std::string& name, ByteView contents) const {
  std::filesystem::path path = std::filesystem::path{path_} / name;
  const std::string title = printable(path.string());
  const Descriptor file = open_at(AT_FDCWD, path.c_str(), O_WRONLY | O_CREAT | O_EXCL, private_mode);
  if (!file.is_open()) { throw system_failure(title, "create"); }
  fchmod(file.get(), private_mode);
  write_all(file.get(), {&contents, 1}, title);
  return path;
}

}  // namespace mdpc::internal
