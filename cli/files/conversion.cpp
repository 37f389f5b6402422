#include "cli/files/conversion.hpp"

#include "cli/files/update.hpp"

namespace mdpc::internal::cli {

Conversion::Conversion(ConversionRun& run, std::unique_ptr<InputFile> input, Destination to, bool may_replace)
    : run_{run},
      input_{std::move(input)},
      output_{run.session.files_in_use(), std::move(to), run.converter.content(), may_replace} {
  if (run.options.output == "-") { output_.allow_binary(); }
  if (may_replace && !run.options.force && run.options.decrypts()) { output_.keep_changes(); }
}

std::function<void()> Conversion::job_for_thread() {
  if (!output_.is_staged()) { return {}; }
  Converter::Convert convert = run_.converter.prepare_for_thread(output_.destination());
  if (!convert) { return {}; }
  return [this, convert = std::move(convert)] { convert_with(convert, {run_.engine.kernels, 1}); };
}

void Conversion::convert_with(const Converter::Convert& convert, const Engine& engine) {
  InputFile& input = *input_;
  report_detail(fmt::format("{} to {}, with the {} kernels on up to {} threads", input.name(), output_.name(),
                            engine.kernels.name, run_.engine.threads));
  input.watch_for_changes();
  status_ = convert(engine, output_, input, input);
  if (const auto change = input.change()) {
    report_warning(fmt::format(
        "{}: it {} while it was read, so {} may hold a state that it never had; try again when nothing writes to it",
        input.name(), *change, output_.name()));
  }
  // The time is that from before the reading, so the output of a file that has changed since is stale. What was
  // salvaged with losses gets none, and so never passes for current.
  if (run_.options.stamps() && status_ == 0 && input.status().is_regular() && output_.is_staged()) {
    output_.staged()->take_mode(stamped_mode(run_.options, input.status()));
    is_time_refused_ = !output_.staged()->take_times_of(input.status());
  }
}

int Conversion::conclude(Progress& progress) {
  if (!status_) {
    InputFile& input = *input_;
    if (input.bytes_taken() != 0) { input.rewind(); }
    if (!output_.is_terminal()) { progress.watch(input); }
    convert_with(run_.converter.prepare(output_.destination()), run_.engine);
  }
  input_.reset();
  if (is_time_refused_ && !std::exchange(run_.has_lost_a_time, true)) {
    report_warning(output_.name() +
                   ": its file system does not let its time be set, so --update cannot tell that it "
                   "is current. The same may hold for further files");
  }
  return status_.value();
}

}  // namespace mdpc::internal::cli
