#include "cli/folder_lists.hpp"

#include "cli/advice.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {

const KeyFile<PublicKey>* FolderLists::for_file(const Destination& file) {
  const std::filesystem::path& place = file.place();
  const std::filesystem::path directory = place.parent_path();
  if (directory.empty()) { return nullptr; }
  refuse_link_out_of_list(file.given_path, place);
  if (!in_force_.contains(directory)) {
    if (in_force_.size() == most_directories) { in_force_.clear(); }
    in_force_[directory] = find_list_in_force(session_.prompter(), directory);
  }
  const std::optional<std::filesystem::path>& list = in_force_[directory];
  if (!list) { return nullptr; }
  if (!lists_.contains(*list)) {
    const std::string advice =
        fmt::format("; run this on a terminal to see its keys and approve them, or if you trust them, add `-r {}`",
                    shell_word(list->string()));
    lists_[*list] = advising(Reason::list_not_approved, advice,
                             [&] { return read_folder_list(session_.key_context(), *list, allow_insecure_); });
  }
  return &lists_[*list];
}

}  // namespace mdpc::internal::cli
