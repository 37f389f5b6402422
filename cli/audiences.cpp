#include "cli/audiences.hpp"

#include "cli/key_options.hpp"
#include "host/files/input_file.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {

Audiences::Audiences(Session& session, std::span<const std::string> arguments, bool allow_insecure, bool force)
    : session_{session}, force_{force}, lists_{session, allow_insecure} {
  if (arguments.empty()) { return; }
  named_ = audience_of(read_recipients(session, arguments, allow_insecure), "use --add or give it with -r");
  for (const std::filesystem::path argument : arguments) {
    if (argument.filename() != folder_list_name) { continue; }
    if (const auto folder = real_path(absolute_path(argument).parent_path())) {
      named_lists_.insert(*folder / folder_list_name);
    }
  }
}

Audience Audiences::audience_of(const KeyFile<PublicKey>& keys, std::string remedy) const {
  if (!force_) { refuse_skipped_keys(keys); }
  return {{keys.keys, std::move(remedy)}, local_recipients(session_.kernels(), keys.keys), !keys.skipped.empty()};
}

Audience& Audiences::of(const std::string& path) {
  if (named_) { return *named_; }
  const KeyFile<PublicKey>* const list =
      lists_.for_file(Destination{names_directory(path) ? fmt::format("{}/{}", path, folder_list_name) : path});
  if (list == nullptr) {
    throw Error{Reason::usage,
                fmt::format("rekey needs the new recipients, with -r or in a {} at or above it", folder_list_name),
                input_name(path)};
  }
  if (!listed_.contains(list)) { listed_.emplace(list, audience_of(*list, "put it on the list")); }
  return listed_.at(list);
}

void Audiences::refuse_nearer_list(const std::string& path) const {
  if (named_lists_.empty() || force_) { return; }
  const std::optional<std::filesystem::path> own = find_folder_list(Destination{path}.place().parent_path());
  if (own && !named_lists_.contains(*own)) {
    throw Error{Reason::io,
                fmt::format("it has another list, so it was left as it is; use `-r {}` for it, or -f",
                            shell_word(own->string())),
                input_name(path)};
  }
}

}  // namespace mdpc::internal::cli
