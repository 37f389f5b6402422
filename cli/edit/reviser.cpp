#include "cli/edit/reviser.hpp"

#include "cli/files/file_list.hpp"
#include "host/child.hpp"
#include "host/files/memory_files.hpp"
#include "host/machine.hpp"
#include "host/streams/memory_stream.hpp"
#include "host/terminal.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {
namespace {

std::string chosen_editor() {
  for (const char* const variable : {"VISUAL", "EDITOR"}) {
    if (auto command = environment(variable)) { return *command; }
  }
  if (has_terminal()) { return "vi"; }
  throw Error{Reason::usage, "there is no terminal, and neither $VISUAL nor $EDITOR names an editor; use --exec"};
}

/// An editor goes by the extension, so secrets.yaml.mdpc becomes secrets.yaml.
std::string plaintext_name(const std::filesystem::path& file) {
  const std::filesystem::path stem = file.stem();
  return file.extension() == file_suffix && stem != "." && stem != ".." ? stem : file.filename();
}

class Editor final : public Reviser {
 public:
  explicit Editor(const std::filesystem::path& file) : name_{plaintext_name(file)} {}

  // The variable may have arguments, so a shell reads it. The path is an argument of that shell, and stays text.
  void revise(ByteView text) override {
    path_ = directory_.add_file(name_, text);
    const KeysLeftToChild keys;
    const std::chrono::milliseconds start = time_since_boot();
    std::optional<std::string> fate =
        Child{{"/bin/sh", "-c", "trap : INT QUIT; " + command_ + " \"$@\"", "sh", path_}}.wait();
    was_brief_ = time_since_boot() - start < std::chrono::seconds{1};
    if (!fate && !names_regular_file(path_)) { fate = "removed the text"; }
    if (fate) { throw Error{Reason::io, fmt::format("it {}, so nothing was changed", *fate), printable(command_)}; }
  }

  std::unique_ptr<Source> result() const override { return std::make_unique<InputFile>(path_); }

  std::string_view remark_on_no_change() const override {
    return was_brief_ ? ". An editor that opens a window must be told to wait, as in `code --wait`" : "";
  }

 private:
  std::string command_ = chosen_editor();
  DirectoryInMemory directory_;
  std::string name_;
  std::filesystem::path path_;
  bool was_brief_ = false;
};

/// Its input is a file, so neither program can wait for the other, whatever the command reads.
class Filter final : public Reviser {
 public:
  explicit Filter(std::vector<std::string> command) : command_{std::move(command)} {}

  void revise(ByteView text) override {
    ChildOutput output{command_, "nothing was changed", file_in_memory(text).get()};
    result_ = read_up_to(output, max_edited_bytes);
    if (result_.size() > max_edited_bytes) {
      throw Error{Reason::past_limit, "its output is past the limit of 256 MiB, so nothing was changed",
                  output.pipe().name()};
    }
  }

  std::unique_ptr<Source> result() const override { return std::make_unique<MemorySource>(result_); }

 private:
  std::vector<std::string> command_;
  SecretBytes result_;
};

}  // namespace

std::unique_ptr<Reviser> make_editor(const std::filesystem::path& file) { return std::make_unique<Editor>(file); }

std::unique_ptr<Reviser> make_filter(std::vector<std::string> command) {
  return std::make_unique<Filter>(std::move(command));
}

}  // namespace mdpc::internal::cli
