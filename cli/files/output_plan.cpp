#include "cli/files/output_plan.hpp"

#include <climits>

#include "cli/advice.hpp"
#include "cli/files/file_kinds.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {
namespace {

using Path = std::filesystem::path;

/// Names that differ only in case have one hash, since some file systems take them for one name.
std::size_t hash_of_place(const Path& place) {
  return std::hash<std::string>{}(joined(place.parent_path().native(), case_folded(place.filename())));
}

std::string with_other_suffix(const FileOptions& options, const std::string& input) {
  if (!options.decrypts()) { return input + std::string{file_suffix}; }
  if (!has_file_suffix(input)) {
    throw Error{Reason::usage, fmt::format("{} needs a name that ends in .mdpc; name the output with -o",
                                           options.output_dir ? "--output-dir" : "-O")};
  }
  return input.substr(0, input.size() - file_suffix.size());
}

/// The way to its output, from DEST or from its argument.
std::string way_to_output(const FileOptions& options, const ListedFile& file) {
  if (file.is_directory) { return file.way; }
  return with_other_suffix(options, file.was_named() ? Path{file.path}.filename().string() : file.way);
}

bool are_one_input(const ListedFile& a, const ListedFile& b) {
  return future_real_path(a.path) == future_real_path(b.path);
}

/// For two names in one directory that differ only in case.
bool are_one_name(const Path& a, const Path& b) {
  const std::optional<FileStatus> first = status_of_link(a);
  const std::optional<FileStatus> second = status_of_link(b);
  if (!first || !second || (!first->is_same_file(*second) && has_steady_times(a))) { return false; }
  return !lists_both(a.parent_path(), a.filename().native(), b.filename().native());
}

Error shared_output(Reason reason, const ListedFile& subject, const ListedFile& rival, const std::string& output) {
  return {reason,
          fmt::format("it and {} would both be written to {}; rename one, or give them different directories",
                      input_name(rival.path), printable(output)),
          input_name(subject.path)};
}

}  // namespace

void refuse_mirror_in_its_tree(const FileOptions& options) {
  if (!options.output_dir || !options.recursive) { return; }
  std::vector<FileStatus> way_up;
  for (Path above = future_real_path(*options.output_dir);; above = above.parent_path()) {
    if (const std::optional<FileStatus> status = status_of(above)) { way_up.push_back(*status); }
    if (!above.has_relative_path()) { break; }
  }
  for (const std::string& path : options.files) {
    const FileStatus tree = status_of(path).value_or(FileStatus{});
    if (tree.is_directory() &&
        std::ranges::any_of(way_up, [&](const FileStatus& at) { return at.is_same_file(tree); })) {
      throw Error{
          Reason::usage,
          fmt::format("the output directory {} is inside {}, the tree that it would mirror; choose one outside, "
                      "or use -O to work in place",
                      printable(*options.output_dir), input_name(path))};
    }
  }
}

OutputPlan::OutputPlan(const FileOptions& options, const FileList& list) : options_{options}, list_{list} {
  if (!options.names_outputs_after_inputs()) { return; }
  if (options.output_dir) { real_dest_ = future_real_path(*options.output_dir); }
  claims_.reserve(list.size());
  for (std::size_t index = 0; index < list.size(); ++index) {
    const ListedFile file = list[index];
    if (file.is_directory && file.was_named()) {
      real_trees_[index] = future_real_path(file.path);
    } else if (file.is_directory ? options.output_dir.has_value() : !options.decrypts() || has_file_suffix(file.path)) {
      claims_.emplace_back(hash_of_place(place_of(file)), index);
    }
  }
  std::ranges::sort(claims_);
  for (std::size_t i = 1; i < claims_.size(); ++i) {
    if (claims_[i].first == claims_[i - 1].first) { refuse_clash_of_arguments(claims_[i]); }
  }
}

std::string OutputPlan::output_of(const ListedFile& file) const {
  if (options_.output_dir) { return joined(*options_.output_dir, way_to_output(options_, file)); }
  if (!options_.auto_name) { return options_.output.value_or("-"); }
  const std::string output = with_other_suffix(options_, file.path);
  return output == "-" ? "./-" : output;
}

Path OutputPlan::place_of(const ListedFile& file) const {
  const std::string way = way_to_output(options_, file);
  if (options_.output_dir) { return joined(real_dest_.native(), way); }
  if (!file.was_named()) { return real_trees_.at(file.argument) / way; }
  return future_real_path(Path{file.path}.parent_path() / ".") / way;
}

std::span<const OutputPlan::Claim> OutputPlan::claims_near(const Path& place) const {
  return std::ranges::equal_range(claims_, hash_of_place(place), {}, &Claim::first);
}

void OutputPlan::refuse_clash_of_arguments(const Claim& claim) const {
  const ListedFile file = list_[claim.second];
  const Path place = place_of(file);
  for (const Claim& earlier : claims_near(place)) {
    const ListedFile other = list_[earlier.second];
    if (other.argument == file.argument || place_of(other) != place) { continue; }
    if ((file.is_directory && other.is_directory) || are_one_input(file, other)) { return; }
    throw shared_output(Reason::usage, other, file, output_of(file));
  }
}

/// It throws for a clash that concerns only this file: with a directory of its tree, or by the file system's rules.
bool OutputPlan::is_repeat(const ListedFile& file, const FinishEarlier& finish_earlier) const {
  const Path place = place_of(file);
  return std::ranges::any_of(claims_near(place), [&](const Claim& claim) {
    if (claim.second == file.index) { return false; }
    const ListedFile other = list_[claim.second];
    const Path other_place = place_of(other);
    if (other_place == place) {
      if (!file.is_directory && other.is_directory) { throw shared_output(Reason::io, file, other, output_of(file)); }
      return other.index < file.index;
    }
    if (other.index > file.index) { return false; }
    finish_earlier();
    if (are_one_name(place, other_place)) {
      throw shared_output(Reason::io, file, other, output_of(file)).with_remark("Its file system ignores case");
    }
    return false;
  });
}

/// `real` is where the output would really go. Whoever can write to DEST must not steer it out of there.
void OutputPlan::confine(const ListedFile& file, const Path& real) {
  const auto refuse = [&](const std::string& cause) { throw Error{Reason::io, cause, printable(output_of(file))}; };
  const auto refuse_link = [&](const std::string& fault) {
    refuse(fmt::format("a symbolic link leads it to {}, {}; remove the link", printable(real.string()), fault));
  };
  const bool is_diverted = real != place_of(file);
  if (!options_.output_dir) {
    if (is_diverted) { refuse_link("and is not followed"); }
    return;
  }
  if (!lies_in(real, real_dest_)) { refuse_link("which is outside " + printable(*options_.output_dir)); }
  for (const auto& [index, tree] : real_trees_) {
    if (lies_in(real, tree)) {
      refuse(fmt::format("it lies in {}, which is being read; choose another output directory",
                         input_name(list_[index].path)));
    }
  }
  if (is_diverted && !file.is_directory &&
      (!claims_near(real).empty() || diverted_.emplace(hash_of_place(real), file.index).first->second != file.index)) {
    refuse_link("which is also the output of another file");
  }
}

std::optional<Destination> OutputPlan::destination_of(const ListedFile& file, const FinishEarlier& finish_earlier) {
  const std::string output = output_of(file);
  if (!options_.names_outputs_after_inputs()) { return Destination{output}; }
  if (const std::size_t length = Path{output}.filename().native().size(); length > NAME_MAX) {
    throw Error{Reason::io,
                fmt::format("its name is too long for the suffix .mdpc: that makes {} bytes, and the limit is {}; "
                            "shorten it",
                            length, NAME_MAX),
                input_name(file.path)};
  }
  if (is_repeat(file, finish_earlier)) { return std::nullopt; }
  if (file.was_named() && !options_.output_dir) { return Destination{output}; }

  Destination to = advising(Reason::is_directory, "; move it away", [&] { return Destination{output}; });
  confine(file, to.place().empty() ? future_real_path(to.path) : to.place());
  if (to.place().empty()) { throw Error{Reason::io, "it is not a plain file; move it away", to.name}; }
  return to;
}

std::string OutputPlan::mirror_of(const ListedFile& directory, const FinishEarlier& finish_earlier) {
  std::string output = output_of(directory);
  if (!directory.was_named()) {
    is_repeat(directory, finish_earlier);
    confine(directory, future_real_path(output));
  }
  return output;
}

}  // namespace mdpc::internal::cli
