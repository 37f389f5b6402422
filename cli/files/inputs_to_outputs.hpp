// The run of a command that turns each input into an output.
#pragma once

#include "cli/files/conversion.hpp"
#include "cli/files/output_plan.hpp"
#include "cli/listing.hpp"
#include "host/files/new_directories.hpp"

namespace mdpc::internal::cli {

class InputsToOutputs {
 public:
  /// Checks the usage, lists the inputs, and announces them to the session. It changes nothing.
  InputsToOutputs(Session& session, const FileOptions& options);

  bool are_several() const { return list_.files() > 1; }

  /// Where the outputs will go, as far as that can be told by now, until `visit` returns false.
  void visit_destinations(const std::function<bool(const Destination&)>& visit);

  /// Converts each input, going on past any that fails, and returns the highest exit status. An output is committed
  /// only if its conversion returns.
  int run(Converter& converter);

 private:
  int run_on_command(Converter& converter) const;
  void make_dest();
  void make_directory(const std::string& path, const std::optional<FileStatus>& model);
  void warn_of_leftovers(const std::string& directory);
  std::unique_ptr<FileTask> begin(ConversionRun& run, FileQueue& queue, const ListedFile& file);
  bool needs_update(Converter& converter, const ListedFile& file, const Destination& to);
  void announce_input_at(const ListedFile& file, const Destination& to);

  Session& session_;
  const FileOptions& options_;
  Engine engine_;
  FileList list_;
  std::optional<OutputPlan> plan_;
  NewDirectories directories_;
  std::optional<Listing> listing_;  ///< For --dry-run.
  bool has_replaced_newer_ = false;
  bool has_found_leftovers_ = false;
};

}  // namespace mdpc::internal::cli
