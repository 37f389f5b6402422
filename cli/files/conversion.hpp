// One input on its way to one output.
#pragma once

#include "cli/files/file_options.hpp"
#include "cli/files/file_queue.hpp"
#include "cli/session.hpp"
#include "formats/file/encryption.hpp"

namespace mdpc::internal::cli {

/// What `encrypt` and `decrypt` each do in their own way.
class Converter {
 public:
  /// Reads `input`, which is `file` or the pipe of a command, and returns an exit status.
  using Convert = std::function<int(const Engine& engine, Output& output, Source& input, const InputFile& file)>;

  Converter() = default;
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  virtual ~Converter() = default;

  virtual Content content() const = 0;

  /// Gets all that it takes to write this output. Both are called on the main thread, but the result of the second is
  /// for another, as FileTask::job_for_thread describes, or else is empty.
  virtual Convert prepare(const Destination& to) = 0;
  virtual Convert prepare_for_thread(const Destination& to) = 0;

  /// For --dry-run: throws what writing this output would throw before it reads any input.
  virtual void rehearse(const Destination& /*to*/) {}

  /// Whether an existing output is as long as this input would make it. True if that cannot be told.
  virtual bool has_right_size(const Destination& to, const ListedFile& file, const FileStatus& status) = 0;
};

/// What the conversions of a run have in common.
struct ConversionRun {
  Session& session;
  const FileOptions& options;
  Engine engine;
  Converter& converter;
  bool has_lost_a_time = false;
};

class Conversion final : public FileTask {
 public:
  Conversion(ConversionRun& run, std::unique_ptr<InputFile> input, Destination to, bool may_replace);

  std::function<void()> job_for_thread() override;
  int conclude(Progress& progress) override;
  StagedFile* staged() override { return output_.staged(); }
  void commit() override { output_.commit(); }

 private:
  void convert_with(const Converter::Convert& convert, const Engine& engine);

  ConversionRun& run_;
  std::unique_ptr<InputFile> input_;  ///< Until it has been concluded.
  Output output_;
  std::optional<int> status_;
  bool is_time_refused_ = false;
};

}  // namespace mdpc::internal::cli
