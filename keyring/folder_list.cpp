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

std::string difference(const std::string& news, std::span<const std::string> added,
                       std::span<const std::string> removed) {
  std::string text = news + ".\n";
  for (const std::string& title : added) { text += fmt::format("  added    {}\n", title); }
  for (const std::string& title : removed) { text += fmt::format("  removed  {}\n", title); }
  return added.empty() ? text : text + "A name proves nothing, so check each new fingerprint with its owner.\n";
}

void ask_and_remember(Prompter& prompter, const std::filesystem::path& list, const TitledKeys& keys,
                      const std::string& question) {
  if (!prompter.confirm(question)) { throw Error{Reason::io, "it was not approved", printable(list.string())}; }
  try {
    remember_approval(list, keys);
  } catch (const Error& error) { prompter.warn(error.with_remark("The approval holds only for this run")); }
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

  ask_and_remember(prompter, list, keys,
                   difference(name + ": " + news, added, removed) + "Encrypt to this list from now on?");
}

void require_approval_of_loss(Prompter& prompter, const std::filesystem::path& list,
                              const std::optional<std::filesystem::path>& next) {
  const TitledKeys approved = approved_keys(list);
  if (approved.empty()) { return; }
  const std::string name = printable(list.string());
  const std::string news = "this list of recipients has gone since you approved it";
  if (!prompter.has_person()) {
    throw Error{Reason::list_has_gone, news, name}.with_remark("The approval is kept in " +
                                                               printable(record_of_approval(list).value().string()));
  }
  const TitledKeys successors = next ? approved_keys(*next) : TitledKeys{};
  const std::string changes =
      difference(name + ": " + news, titles_only_in(successors, approved), titles_only_in(approved, successors));
  const std::string question =
      next ? fmt::format("Encrypt to {} from now on?", printable(next->string())) : "Go on without a list?";
  ask_and_remember(prompter, list, {}, changes + question);
}

bool is_there(const std::filesystem::path& list) {
  if (status_of_link(list) || (errno == EACCES && status_of_link(from_working_directory(list)))) { return true; }
  if (errno == ENOENT || errno == ENOTDIR || errno == EACCES) { return false; }
  throw system_failure(printable(list.string()), "look for");
}

/// From the directory itself up to the root.
std::vector<std::filesystem::path> way_up_from(const std::filesystem::path& directory) {
  std::vector way{directory};
  while (way.back().has_relative_path()) { way.push_back(way.back().parent_path()); }
  return way;
}

}  // namespace

std::optional<std::filesystem::path> find_folder_list(const std::filesystem::path& directory) {
  for (const std::filesystem::path& folder : way_up_from(directory)) {
    if (is_there(folder / folder_list_name)) { return folder / folder_list_name; }
  }
  return std::nullopt;
}

std::optional<std::filesystem::path> find_list_in_force(Prompter& prompter, const std::filesystem::path& directory) {
  std::optional<std::filesystem::path> nearest = find_folder_list(directory);
  for (const std::filesystem::path& folder : way_up_from(directory)) {
    if (folder / folder_list_name == nearest) { break; }
    require_approval_of_loss(prompter, folder / folder_list_name, nearest);
  }
  return nearest;
}

void refuse_link_out_of_list(const std::string& given_path, const std::filesystem::path& place) {
  const std::vector<std::filesystem::path> real_way = way_up_from(place);
  for (const std::filesystem::path& folder : way_up_from(absolute_path(given_path).lexically_normal().parent_path())) {
    if (std::ranges::count(real_way, folder) != 0) { break; }  // No link lies between here and the root.
    const std::optional<std::filesystem::path> real = real_path(folder);
    if (real && std::ranges::count(real_way, *real) == 0 && is_there(*real / folder_list_name)) {
      throw Error{Reason::link_out_of_list,
                  fmt::format("a link leads it to {}, which is not under the list {}", printable(place.string()),
                              printable((*real / folder_list_name).string())),
                  printable(given_path)};
    }
  }
}

KeyFile<PublicKey> read_folder_list(KeyContext context, const std::filesystem::path& list, bool allow_insecure) {
  if (names_special_file(list)) {  // It could keep us waiting, or be our own input.
    throw Error{Reason::io, "a list of recipients must be a plain file", printable(list.string())};
  }
  context.prompter.inform("recipients from " + printable(list.string()));
  KeyFile<PublicKey> contents = read_public_key_file(context, list, Purpose::encryption);
  RecipientList distinct{context.prompter};
  contents.keys = concerning(printable(list.string()), [&] {
    for (PublicKey& key : contents.keys) { distinct.add(std::move(key)); }
    return std::move(distinct).approved(allow_insecure);
  });
  require_approval(context.prompter, list, titles_of(contents.keys));
  return contents;
}

}  // namespace mdpc::internal
