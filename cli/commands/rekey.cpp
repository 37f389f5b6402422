// `mdpc rekey`: changes the recipients of files, in place.
#include "formats/file/rekey.hpp"
#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/each_file.hpp"
#include "cli/inputs_to_outputs.hpp"
#include "cli/key_options.hpp"
#include "formats/armor/skim.hpp"
#include "host/files/replacement.hpp"
#include "host/status_line.hpp"
#include "keyring/recipients.hpp"

namespace mdpc::internal::cli {
namespace {

/// By its name or its first bytes. One that cannot be read is taken too, so that its failure is heard of.
bool looks_encrypted(const Kernels& kernels, const std::filesystem::path& path) {
  if (path.filename().string().find(".mdpc-tmp-") != std::string::npos) { return false; }
  if (path.extension() == file_suffix) { return true; }
  try {
    InputFile file{path};
    std::array<std::uint8_t, 256> bytes{};
    const ByteView start = ByteView{bytes}.first(read_fully(file, bytes));
    MemorySource source{start};
    return has_file_magic(start) || is_ciphertext(ArmorReader{kernels, source}.next_block().value_or(Label::unknown));
  } catch (const Error& error) { return error.failure() == Failure::io; }
}

/// `-r a.pub b.pub DIR` would otherwise change all of DIR, and lock b out.
void refuse_key_as_operand(const std::string& path) {
  if (!names_regular_file(path) || !can_read_file(path)) { return; }
  InputFile file{path};
  if (concerning(file.name(), [&] { return keys_held_in(file) != HeldKeys::none; })) {
    throw Error{Reason::usage, "it holds a key, so nothing was changed; give each key its own -r or -i", file.name()};
  }
}

/// Every file once. They are all listed first, since replacing one changes its directory.
class FileList {
 public:
  explicit FileList(const Kernels& kernels) : kernels_{kernels} {}

  void add_argument(const std::string& path) {
    if (!names_directory(path)) {
      refuse_key_as_operand(path);
      return add_file(path);
    }
    const std::size_t before = found_;
    add_tree(path);
    if (found_ == before) { report_warning(input_name(path) + ": no encrypted file was found in it"); }
  }

  std::vector<std::string> paths;
  int status = 0;

 private:
  void add_file(const std::string& path) {
    ++found_;
    const std::optional<std::filesystem::path> real = real_path(path);
    if (!real || seen_.insert(*real).second) { paths.push_back(path); }
  }

  /// Symbolic links are not followed: they could lead out of the tree.
  void add_tree(const std::filesystem::path& directory) {
    const DirectoryListing listing = list_directory(directory);
    if (listing.failure) {
      report_error(listing.failure->what());
      status = static_cast<int>(Failure::io);
    }
    for (const std::filesystem::path& path : listing.entries) {
      const std::optional<FileStatus> entry = status_of_link(path);
      if (entry && entry->is_directory()) { add_tree(path); }
      if (!entry || (entry->is_regular() && looks_encrypted(kernels_, path))) { add_file(path); }
    }
  }

  const Kernels& kernels_;
  std::set<std::filesystem::path> seen_;
  std::size_t found_ = 0;  ///< Repeats included.
};

std::string describe(const Rekeying& rekeying) {
  return fmt::format("{}; recipients: {} before, {} after",
                     rekeying.mode() == RekeyMode::full ? "encrypt again" : "write a new header",
                     rekeying.old_recipients(), rekeying.new_recipients());
}

class RekeyCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_secret_keys(syntax, keys_);
    syntax.operands(paths_).values("-r,--recipient", "PUBKEY", recipients_, "A new recipient; may be repeated");
    declare_allow_insecure(syntax, allow_insecure_);
    syntax.flag("--add", add_, "Keep the present recipients too");
    syntax.flag("--full", full_, "Encrypt the data again, under a new file key");
    syntax.flag("--dry-run", dry_run_, "Only tell what would be done");
    declare_unwrapping_board(syntax, keys_.board);
    declare_jobs(syntax, jobs_);
    syntax.usage("rekey [-i KEY]... -r PUBKEY... [--add | --full] [--dry-run] PATH...",
                 "Give each recipient its own -r, and without --add name yourself too.\n"
                 "Only --full locks anyone out. Without it, a former recipient who has kept the file key,\n"
                 "or an old copy of the header, can still read the file.");
  }

  int run(Session& session) override {
    const RekeyMode mode = chosen_mode();
    const Engine engine{session.kernels(), threads_for(jobs_, paths_)};
    Keyring keyring = open_keyring(session, keys_, BoardUse::whole_run);
    const Recipients recipients =
        local_recipients(session.kernels(), read_recipients(session, recipients_, allow_insecure_).keys);
    FileList files{session.kernels()};
    for (const std::string& path : paths_) { files.add_argument(path); }
    std::unique_ptr<Output> listing;
    if (dry_run_) {
      for (const std::string& path : files.paths) { session.will_read(path, "an input"); }
      listing = session.open_output("-", Content::listing);
    }

    const int status = for_each_file(files.paths, [&](const std::string& path, Progress& progress) {
      const auto input = Replacement::open_original(path);
      progress.watch(*input);
      Rekeying rekeying{engine, *input, keyring.finder(), recipients.all(), mode};
      if (listing) {
        clear_status();
        listing->write(bytes_of(input->name() + ": would " + describe(rekeying) + "\n"));
        return 0;
      }
      report_detail(input->name() + ": " + describe(rekeying));
      Replacement replacement{path, *input, input->status().permissions(), report_problem};
      replacement.keep_attributes();
      rekeying.write(replacement);
      replacement.commit();
      return 0;
    });
    if (listing) { listing->commit(); }
    return std::max(status, files.status);
  }

 private:
  RekeyMode chosen_mode() const {
    if (recipients_.empty()) { throw Error{Reason::usage, "rekey needs the new recipients, with -r"}; }
    if (paths_.empty()) { throw Error{Reason::usage, "rekey needs files or directories"}; }
    if (add_ && full_) {
      throw Error{Reason::usage, "use either --add or --full: a header does not say who its present recipients are"};
    }
    if (add_) { return RekeyMode::add; }
    return full_ ? RekeyMode::full : RekeyMode::replace;
  }

  KeyChoice keys_;
  std::vector<std::string> recipients_;
  bool allow_insecure_ = false;
  bool add_ = false;
  bool full_ = false;
  bool dry_run_ = false;
  std::optional<unsigned> jobs_;
  std::vector<std::string> paths_;
};

const CommandEntry rekey_entry{"rekey", 60, "Change the recipients of files or whole trees",
                               make_command<RekeyCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
