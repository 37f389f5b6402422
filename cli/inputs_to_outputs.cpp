#include "cli/inputs_to_outputs.hpp"

#include "cli/advice.hpp"
#include "cli/common_options.hpp"
#include "cli/each_file.hpp"
#include "host/child.hpp"

namespace mdpc::internal::cli {

void FileOptions::declare(Syntax& syntax, const std::string& naming) {
  syntax.operands(files)
      .value("-o,--output", "OUT", output, "Write to OUT, whole or not at all")
      .flag("-O,--auto-name", auto_name, "Write each " + naming)
      .flag("-f,--force", force, "Replace an existing output");
  declare_jobs(syntax, jobs);
}

InputsToOutputs::InputsToOutputs(Session& session, const FileOptions& options)
    : session_{session},
      options_{options},
      engine_{session.kernels(), threads_for(options.jobs, options.files, options.output)},
      inputs_{options.files} {
  if (options.exec) {
    if (options.auto_name) { throw Error{Reason::usage, "-O needs the name of a file, and --exec has none; use -o"}; }
    for (const std::string& word : inputs_) {
      if (word != "-") { session.will_read(word, "an argument of the command"); }
    }
    return;
  }
  inputs_ = session.will_read_inputs(options.files);
  if (options.auto_name && options.output) { throw Error{Reason::usage, "use either -o or -O, not both"}; }
  if (options.auto_name && std::ranges::count(inputs_, "-") != 0) {
    throw Error{Reason::usage, "-O needs the name of a file, and standard input has none; use -o"};
  }
  if (!options.auto_name && inputs_.size() > 1) {
    throw Error{Reason::usage,
                std::string{"several files need -O, which names each output after its input"} +
                    (inputs_.size() == 2 && !options.output ? "; if the second is the output, put -o before it" : "")};
  }
}

std::string InputsToOutputs::output_for(const Job& job, const std::string& input) const {
  return options_.auto_name ? job.auto_name(input) : options_.output.value_or("-");
}

std::vector<Destination> InputsToOutputs::destinations(const Job& job) const {
  std::vector<Destination> found;
  for (const std::string& input : std::span{inputs_}.first(options_.exec ? 1 : inputs_.size())) {
    try {
      found.emplace_back(output_for(job, input));
    } catch (const Error&) { continue; }  // `run` meets it again, and reports it.
  }
  return found;
}

int InputsToOutputs::run_on_command(const Job& job) const {
  const auto output = session_.open_output(options_.output.value_or("-"), job.content, options_.force);
  ChildOutput child{inputs_, "the ciphertext was not finished"};
  Progress progress{std::span<const std::string>{}};
  if (!output->is_terminal()) { progress.watch(child.pipe()); }
  const int status = job.convert(engine_, *output, child, child.pipe());
  output->commit();
  return status;
}

int InputsToOutputs::run(const Job& job) const {
  if (options_.exec) { return run_on_command(job); }
  return for_each_file(inputs_, [&](const std::string& path, Progress& progress) {
    const std::string output_path = output_for(job, path);
    InputFile input = advising(Reason::is_directory, job.directory_advice, [&] { return InputFile{path}; });
    const auto output = session_.open_output(output_path, job.content, options_.force);
    if (!output->is_terminal()) { progress.watch(input); }
    report_detail(fmt::format("{} to {}, with the {} kernels on up to {} threads", input.name(), output->name(),
                              engine_.kernels.name, engine_.threads));
    if (options_.output == "-") { output->allow_binary(); }
    input.watch_for_changes();
    const int status = job.convert(engine_, *output, input, input);
    if (const auto change = input.change()) {
      report_warning(fmt::format(
          "{}: it {} while it was read, so {} may hold a state that it never had; try again when nothing writes to it",
          input.name(), *change, output->name()));
    }
    output->commit();
    return status;
  });
}

}  // namespace mdpc::internal::cli
