#include "keyring/folder_list.hpp"

#include "host/files/descriptor.hpp"
#include "host/files/status.hpp"
#include "host/text.hpp"
#include "keyring/approval.hpp"
#include "keyring/public_key_files.hpp"
#include "keyring/recipients.hpp"

namespace mdpc::internal {
namespace {

std::vector<std::string> titles_only_in(const TitledKeys& these, const TitledKeys& others) {
  std::vector<std::string> titles;
  for (const auto& [fingerprint, title] : these) {
    if (!others.contains(fingerprint)) { titles.push_back(title); }
  }
  return titles;
}

void require_approval(Prompter& prompter, const std::filesystem::path& list, const TitledKeys& keys) {
  const TitledKeys approved = approved_keys(list);
  const std::vector<std::string> added = titles_only_in(keys, approved);
  const std::vector<std::string> removed = titles_only_in(approved, keys);
  if (added.empty() && removed.empty()) { return; }

  const std::string name = printable(list.string());
  const std::string news = approved.empty()
                               ? "you have not approved this list of recipients"
                               : fmt::format(
                                     "this list of recipients has changed since you approved it: {} added, {} "
                                     "removed",
                                     added.size(), removed.size());
  if (!prompter.has_person()) { throw Error{Reason::list_not_approved, news, name}; }

  std::string question = fmt::format("{}: {}.\n", name, news);
  for (const std::string& title : added) { question += fmt::format("  added    {}\n", title); }
  for (const std::string& title : removed) { question += fmt::format("  removed  {}\n", title); }
  if (!added.empty()) { question += "A name proves nothing, so check each new fingerprint with its owner.\n"; }
  if (!prompter.confirm(question + "Encrypt to this list from now on?")) {
    throw Error{Reason::io, "it was not approved, so nothing was written", name};
  }
  try {
    remember_approval(list, keys);
  } catch (const Error& error) { prompter.warn(error.with_remark("The approval holds only for this run")); }
}

}  // namespace

std::optional<std::filesystem::path> find_folder_list(const std::filesystem::path& directory) {
  std::filesystem::path list = directory / folder_list_name;
  if (status_of_link(list)) { return list; }
  if (errno != ENOENT && errno != ENOTDIR) { throw system_failure(printable(list.string()), "look for"); }
  return directory.has_relative_path() ? find_folder_list(directory.parent_path()) : std::nullopt;
}

KeyFile<PublicKey> read_folder_list(KeyContext context, const std::filesystem::path& list, bool allow_insecure) {
  if (names_special_file(list)) {  // It could keep us waiting, or be our own input.
    throw Error{Reason::io, "a list of recipients must be a plain file", printable(list.string())};
  }
  context.prompter.inform("recipients from " + printable(list.string()));
  KeyFile<PublicKey> contents = read_public_key_file(context, list);
  RecipientList distinct{context.prompter};
  contents.keys = concerning(printable(list.string()), [&] {
    for (PublicKey& key : contents.keys) { distinct.add(std::move(key)); }
    return std::move(distinct).approved(allow_insecure);
  });
  require_approval(context.prompter, list, titles_of(contents.keys));
  return contents;
}

}  // namespace mdpc::internal
