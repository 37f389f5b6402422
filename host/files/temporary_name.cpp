#include "host/files/temporary_name.hpp"

#include <fcntl.h>

#include <climits>

#include "host/primitives.hpp"

namespace mdpc::internal {
namespace {

constexpr std::string_view temporary_name_mark = ".mdpc-tmp-";

std::string temporary_name_for(const std::string& file_name) {
  std::array<std::uint8_t, 10> random{};
  platform::random_bytes(random);
  std::string suffix{temporary_name_mark};
  for (const std::uint8_t byte : random) { suffix.push_back(static_cast<char>('a' + byte % 26)); }
  std::size_t kept = std::min(file_name.size(), NAME_MAX - 1 - suffix.size());
  while (kept > 0 && kept < file_name.size() && (file_name[kept] & 0xC0) == 0x80) { --kept; }  // Keep UTF-8 whole.
  return std::string{"."}.append(file_name, 0, kept) + suffix;
}

}  // namespace

bool is_temporary_name(std::string_view file_name) {
  return file_name.starts_with('.') && file_name.find(temporary_name_mark) != std::string_view::npos;
}

void TemporaryName::remove() {
  if (!removal_) { return; }
  if (file_.is_open()) { file_.close(); }
  removal_->undo();
  removal_.reset();
}

bool TemporaryName::create(const std::string& beside, const std::function<bool(const char*)>& make) {
  name_ = temporary_name_for(beside);
  const SignalsDeferred deferred;
  if (!make(name_.c_str())) { return false; }
  removal_.emplace(UndoOnSignal::RemoveFile{directory_.get(), name_.c_str(), &file_});
  return true;
}

bool TemporaryName::create_file(const std::string& beside) {
  return create(beside, [this](const char* name) {
    file_ = open_at(directory_.get(), name, O_CREAT | O_EXCL | O_WRONLY, private_mode);
    return file_.is_open();
  });
}

}  // namespace mdpc::internal
