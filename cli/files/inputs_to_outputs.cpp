#include "cli/files/inputs_to_outputs.hpp"

#include "cli/advice.hpp"
#include "cli/common_options.hpp"
#include "cli/files/file_kinds.hpp"
#include "cli/files/input_list.hpp"
#include "cli/files/update.hpp"
#include "host/child.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {
namespace {

[[noreturn]] void refuse_directory(const FileOptions& options, const ListedFile& file) {
  const char* const advice = options.decrypts()
                                 ? "; name a file, or use --recursive with --output-dir DEST or -O"
                                 : "; use --recursive with --output-dir DEST or -O, or for a single file use "
                                   "`mdpc encrypt --exec -- tar c DIR`";
  throw is_a_directory(input_name(file.path)).advised(advice);
}

}  // namespace

InputsToOutputs::InputsToOutputs(Session& session, const FileOptions& options)
    : session_{session},
      options_{options},
      engine_{session.kernels(), threads_for(options.jobs, options.files, options.output)} {
  options.check_usage();
  if (options.exec) {
    for (const std::string& word : options.files) {
      if (word != "-") { session.will_read(word, "an argument of the command"); }
    }
    return;
  }
  refuse_mirror_in_its_tree(options);
  list_inputs(session, options, list_);
  plan_.emplace(options, list_);
}

void InputsToOutputs::visit_destinations(const std::function<bool(const Destination&)>& visit) {
  for (std::size_t index = 0; index < (plan_ ? list_.size() : 1); ++index) {
    std::optional<Destination> to;
    try {
      if (!plan_) {
        to.emplace(options_.output.value_or("-"));
      } else if (const ListedFile file = list_[index]; !file.is_directory) {
        to = plan_->destination_of(file, [] {});
      }
    } catch (const Error&) { continue; }  // `run` meets it again, and reports it.
    if (to && !visit(*to)) { return; }
  }
}

int InputsToOutputs::run_on_command(Converter& converter) const {
  const auto output = session_.open_output(options_.output.value_or("-"), converter.content(), options_.force);
  ChildOutput child{options_.files, "the ciphertext was not finished"};
  child.accept(options_.accepted_statuses);
  Progress progress{1, std::nullopt};
  if (!output->is_terminal()) { progress.watch(child.pipe()); }
  const int status = converter.prepare(output->destination())(engine_, *output, child, child.pipe());
  if (const unsigned accepted = child.child().exit_status().value_or(0); accepted != 0) {
    if (child.pipe().bytes_taken() == 0 && output->replaces_data()) {
      throw Error{Reason::io,
                  fmt::format("it ended with status {} and wrote nothing, so {} was kept", accepted, output->name()),
                  child.child().name()};
    }
    report_warning(fmt::format("{}: it ended with status {}, which was accepted", child.child().name(), accepted));
  }
  output->commit();
  return status;
}

int InputsToOutputs::run(Converter& converter) {
  if (!plan_) { return run_on_command(converter); }
  if (options_.dry_run) { listing_.emplace(session_); }
  ConversionRun run{session_, options_, engine_, converter};
  FileQueue queue{list_, options_.dry_run ? 1 : engine_.threads};
  FileQueue::Enter enter;
  if (options_.output_dir) {
    make_dest();
    enter = [&](const ListedFile& directory) {
      const std::string mirror = plan_->mirror_of(directory, [&] { queue.flush(); });
      make_directory(mirror, status_of(directory.path));
      if (directory.argument == 0) { warn_of_leftovers(mirror); }  // A later tree would find this run's own.
    };
  }
  const int status = queue.run([&](const ListedFile& file) { return begin(run, queue, file); }, enter);
  directories_.sync();
  if (listing_) { listing_->finish(); }
  return status;
}

/// Unless every argument is a slip.
void InputsToOutputs::make_dest() {
  const auto is_input = [&](const std::string& path) {
    return file_exists(path) && (options_.recursive || !names_tree(path));
  };
  if (std::ranges::none_of(options_.files, is_input)) { return; }
  const ListedFile first = list_[0];
  const std::string dest = options_.output_dir.value_or("");
  make_directory(dest, first.is_directory ? status_of(first.path) : std::nullopt);
  if (!first.is_directory) { warn_of_leftovers(dest); }
}

/// A mirror shows its names to nobody who cannot see them in its tree.
void InputsToOutputs::make_directory(const std::string& path, const std::optional<FileStatus>& model) {
  refuse_other_than_directory(path);
  if (options_.dry_run) { return; }
  const mode_t usual = model ? (model->permissions() & 0777) | 0700 : 0777;
  directories_.make(path, options_.decrypts() ? 0700 : usual);
}

void InputsToOutputs::warn_of_leftovers(const std::string& directory) {
  if (!options_.update || has_found_leftovers_) { return; }
  for_each_name_in(directory, [&](std::string_view name) { has_found_leftovers_ |= is_temporary_name(name); });
  if (has_found_leftovers_) {
    const std::string dest = options_.output_dir.value_or("");
    report_warning(
        fmt::format("{}: a run that was killed has left temporary files; if no mdpc is writing there, delete them "
                    "with `find {} -name '.*.mdpc-tmp-*' -delete`",
                    input_name(directory), shell_word(absolute_path(dest).string() + "/")));
  }
}

std::unique_ptr<FileTask> InputsToOutputs::begin(ConversionRun& run, FileQueue& queue, const ListedFile& file) {
  if (!file.was_named() && file_is_missing(file.path)) {
    report_warning(input_name(file.path) + ": it has gone since it was listed");
    return nullptr;
  }
  if (!file.size && names_tree(file.path)) { refuse_directory(options_, file); }
  std::optional<Destination> to = plan_.value().destination_of(file, [&] { queue.flush(); });
  if (!to || (options_.update && !needs_update(run.converter, file, *to))) { return nullptr; }
  if (to->existing) { announce_input_at(file, *to); }
  // --update replaces only what could be its own output.
  const bool may_replace =
      options_.force || (options_.update && to->existing && (options_.decrypts() || looks_encrypted(to->place())));
  if (to->existing && !may_replace && options_.stamps() && !options_.update) {
    advising(Reason::already_exists, "; use --update to skip it if it is current, or -f to replace it",
             [&] { return allowed_destination(session_.files_in_use(), *to, run.converter.content(), false); });
  }
  if (!listing_) { return std::make_unique<Conversion>(run, file.open(), std::move(*to), may_replace); }

  if (!names_special_file(file.path)) { std::ignore = file.open(); }
  allowed_destination(session_.files_in_use(), *to, run.converter.content(), may_replace);
  run.converter.rehearse(*to);
  listing_->add(fmt::format("{}: would {} to {}{}\n", input_name(file.path),
                            options_.decrypts() ? "decrypt" : "encrypt", to->name,
                            to->existing ? ", and replace it" : ""));
  return nullptr;
}

bool InputsToOutputs::needs_update(Converter& converter, const ListedFile& file, const Destination& to) {
  const std::optional<FileStatus> input = status_of(file.path);
  if ((input && !input->is_regular()) || to.place().empty()) {
    throw Error{Reason::usage, "--update works only on plain files",
                to.place().empty() ? to.name : input_name(file.path)};
  }
  if (!input || !to.existing || input->shares_contents(*to.existing)) { return true; }

  const Freshness freshness =
      freshness_of(to, *input, options_, [&] { return converter.has_right_size(to, file, *input); });
  if (freshness == Freshness::newer) {
    report_warning(
        fmt::format("{}: it is newer than {}, so it was kept; -f replaces it", to.name, input_name(file.path)));
  } else if (freshness == Freshness::current) {
    report_detail(to.name + " is current");
    const mode_t mode = stamped_mode(options_, *input);
    if (options_.output_dir && !options_.decrypts() && !listing_ && to.existing->permissions() != mode) {
      change_mode(to, mode);
    }
  } else if (!options_.force && to.existing->modified() > input->modified() &&
             !std::exchange(has_replaced_newer_, true)) {
    report_warning(
        fmt::format("{}: it is newer than {}, but a mirror follows its tree, so it counts as stale. So will any "
                    "further such file",
                    to.name, input_name(file.path)));
  }
  return freshness == Freshness::stale;
}

/// The output of `a` has the name of the input `a.mdpc`, and the reverse. Through a second mount it may be that file.
void InputsToOutputs::announce_input_at(const ListedFile& file, const Destination& to) {
  if (file.was_named()) { return; }
  const std::string namesake =
      std::filesystem::path{file.path}.replace_filename(std::filesystem::path{to.given_path}.filename());
  const bool would_be_input = options_.decrypts() ? has_file_suffix(namesake) : options_.output_dir.has_value();
  if (would_be_input) { session_.will_read(namesake, "an input"); }
}

}  // namespace mdpc::internal::cli
