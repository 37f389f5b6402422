#include "cli/files/file_options.hpp"

#include "cli/common_options.hpp"

namespace mdpc::internal::cli {
namespace {

void refuse_usage_if(bool is_wrong, const std::string& cause) {
  if (is_wrong) { throw Error{Reason::usage, cause}; }
}

/// The first option given that works only on named files, or else nothing.
std::string_view option_for_named_files(const FileOptions& options) {
  if (options.auto_name) { return "-O"; }
  if (options.output_dir) { return "--output-dir"; }
  if (options.recursive) { return "--recursive"; }
  if (options.update) { return "--update"; }
  return options.dry_run ? "--dry-run" : "";
}

}  // namespace

void FileOptions::declare(Syntax& syntax) {
  syntax.operands(files)
      .value("-o,--output", "OUT", output, "Write to OUT, whole or not at all")
      .flag("-O,--auto-name", auto_name, decrypts() ? "Write each FILE.mdpc to FILE" : "Write each FILE to FILE.mdpc")
      .value("--output-dir", "DEST", output_dir, "The same, but into the directory DEST")
      .flag("--recursive", recursive, "Take all that is in each directory")
      .flag("--update", update, "Skip outputs that are current; replace stale ones")
      .flag("--dry-run", dry_run, "Only tell what would be done")
      .flag("-f,--force", force, "Replace an existing output");
  declare_jobs(syntax, jobs);
}

void FileOptions::check_usage() const {
  const std::string_view option = option_for_named_files(*this);
  const bool reads_stream = exec || files.empty() || std::ranges::count(files, "-") != 0;
  refuse_usage_if(!exec && auto_name && output, "use either -o or -O, not both");
  refuse_usage_if(output_dir && (auto_name || output),
                  fmt::format("use either {} or --output-dir, not both", auto_name ? "-O" : "-o"));
  refuse_usage_if(!option.empty() && reads_stream,
                  fmt::format("{} needs the name of a file, and {} has none{}", option,
                              exec ? "--exec" : "standard input", names_outputs_after_inputs() ? "; use -o" : ""));
  refuse_usage_if(output_dir == "", "the name of the output directory is empty");
  refuse_usage_if(output_dir == "-", "--output-dir takes a directory, not standard output; for that name, write ./-");
  if (exec || names_outputs_after_inputs()) { return; }

  refuse_usage_if(recursive, "--recursive needs --output-dir DEST, or -O to write each output beside its input");
  refuse_usage_if(files.size() > 1,
                  std::string{"several files need -O, which names each output after its input, or --output-dir"} +
                      (files.size() == 2 && !output ? "; if the second is the output, put -o before it" : ""));
  refuse_usage_if(!option.empty() && output.value_or("-") == "-",
                  fmt::format("{} needs a named output; use -o, -O or --output-dir", option));
}

}  // namespace mdpc::internal::cli
