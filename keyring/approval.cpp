#include "keyring/approval.hpp"

#include <fmt/ranges.h>

#include <sstream>

#include "formats/keys/key_file.hpp"
#include "host/files/directories.hpp"
#include "host/files/input_file.hpp"
#include "host/files/output_file.hpp"
#include "host/primitives.hpp"
#include "host/streams/memory_stream.hpp"
#include "host/text.hpp"

namespace mdpc::internal {

std::optional<std::filesystem::path> record_of_approval(const std::filesystem::path& list) {
  const std::optional<std::filesystem::path> directory = configuration_directory();
  if (!directory) { return std::nullopt; }
  std::array<std::uint8_t, 32> digest{};
  platform::hash(platform::Hash::sha256, digest, {bytes_of(list.native())});
  return *directory / "approved" / fmt::format("{:02x}", fmt::join(digest, ""));
}

TitledKeys titles_of(std::span<const PublicKey> keys) {
  TitledKeys titles;
  for (const PublicKey& key : keys) {
    const Fingerprint fingerprint = key.fingerprint();
    titles[fingerprint_text(fingerprint)] = fmt::format("{} ({})", key_title(fingerprint, key.name), key.suite->name);
  }
  return titles;
}

TitledKeys approved_keys(const std::filesystem::path& list) {
  const std::optional<std::filesystem::path> record = record_of_approval(list);
  if (!record || !names_regular_file(*record)) { return {}; }
  InputFile file{*record};
  std::istringstream lines{std::string{text_of(read_up_to(file, max_key_file_bytes))}};
  TitledKeys keys;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("SHA256:")) { keys[line.substr(0, line.find(' '))] = printable(line); }
  }
  return keys;
}

void remember_approval(const std::filesystem::path& list, const TitledKeys& keys) {
  const std::optional<std::filesystem::path> record = record_of_approval(list);
  if (!record) { throw Error{Reason::io, "there is neither $XDG_CONFIG_HOME nor $HOME"}; }
  std::string text = fmt::format("# {}\n", printable(list.string()));
  for (const auto& [fingerprint, title] : keys) { text += title + "\n"; }

  create_private_directories(record->parent_path());
  OutputFile file{Destination{*record}, OutputFile::Readers::owner, true};
  file.write(bytes_of(text));
  file.commit();
}

}  // namespace mdpc::internal
