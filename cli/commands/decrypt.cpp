// `mdpc decrypt`.
#include <charconv>

#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/files/inputs_to_outputs.hpp"
#include "cli/key_options.hpp"
#include "cli/losses.hpp"
#include "cli/report.hpp"
#include "cli/signer_check.hpp"
#include "formats/file/ciphertext.hpp"
#include "formats/file/size.hpp"
#include "host/streams/memory_stream.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {
namespace {

std::optional<std::uint64_t> parse_size(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const std::string_view suffix{end, text.data() + text.size()};
  const std::size_t unit = suffix.size() == 1 ? std::string_view{"KMGTkmgt"}.find(suffix) : std::string_view::npos;
  if (error != std::errc{} || (!suffix.empty() && unit == std::string_view::npos)) { return std::nullopt; }
  const std::size_t shift = suffix.empty() ? 0 : 10 * (unit % 4 + 1);
  return value <= (UINT64_MAX >> shift) ? std::optional{value << shift} : std::nullopt;
}

Range parse_range(std::string_view text) {
  const std::size_t colon = text.find(':');
  const auto begin = parse_size(text.substr(0, colon));
  const auto length = colon + 1 == text.size() ? Range::to_the_end : parse_size(text.substr(colon + 1));
  if (colon == std::string_view::npos || !begin || !length) {
    throw Error{Reason::usage, "--range takes OFFSET:LENGTH or OFFSET:, such as 4G:16M, not '" + printable(text) + "'"};
  }
  return range_from(*begin, *length);
}

class Decrypter final : public Converter {
 public:
  struct Manner {
    bool raw;
    bool salvages;
    Range range;
  };

  Decrypter(Session& session, Keyring& keyring, SignerCheck& signers, Manner manner)
      : session_{session}, keyring_{keyring}, signers_{signers}, manner_{manner} {}

  Content content() const override { return Content::plaintext; }

  Convert prepare(const Destination& /*to*/) override { return with(keyring_.finder()); }

  Convert prepare_for_thread(const Destination& /*to*/) override {
    FindIdentities finder = manner_.salvages ? FindIdentities{} : keyring_.finder_for_thread();
    return finder ? with(std::move(finder)) : Convert{};
  }

  bool has_right_size(const Destination& to, const ListedFile& file, const FileStatus& /*status*/) override {
    if (signers_.expects_any()) { check_signer(file); }
    const auto input = file.open();
    Ciphertext ciphertext{session_.kernels(), *input, manner_.raw};
    if (ciphertext.is_raw()) { return true; }  // It does not name its suite, so where its data starts is unknown.
    const Header header{ciphertext.bytes()};
    const Layout::Size size = size_of_file(header, ciphertext.bytes());
    const std::uint64_t bytes = to.existing.value_or(FileStatus{}).size();
    return bytes >= size.least_data_bytes && bytes <= size.most_data_bytes;
  }

 private:
  /// A file that is skipped as current must not pass for one by the right signer. An empty range checks span 0.
  void check_signer(const ListedFile& file) {
    const auto input = file.open();
    NullSink nowhere;
    decrypt({session_.kernels(), 1}, nowhere, *input, keyring_.finder(), manner_.raw, {0, 0},
            signers_.for_file(input->name()));
  }

  Convert with(FindIdentities finder) {
    return
        [this, finder = std::move(finder)](const Engine& engine, Sink& output, Source& input, const InputFile& file) {
          // A passphrase prompt would take the rest of pasted armor for its answer, so all of that is read first.
          const SecretBytes pasted = file.is_terminal() ? read_up_to(input, SIZE_MAX - 1) : SecretBytes{};
          MemorySource from_terminal{pasted};
          Source& source = file.is_terminal() ? from_terminal : input;
          const ExpectedSigners signers = signers_.for_file(file.name());
          if (manner_.salvages) {
            return salvage_and_report({engine, source, file.name(), finder, manner_.raw, signers}, output);
          }
          warn_of_skipped(session_.prompter(), file.name(),
                          decrypt(engine, output, source, finder, manner_.raw, manner_.range, signers));
          return 0;
        };
  }

  Session& session_;
  Keyring& keyring_;
  SignerCheck& signers_;
  Manner manner_;
};

class DecryptCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_secret_keys(syntax, keys_);
    declare_from(syntax, from_);
    syntax.flag("--raw", raw_, "The input is a binary raw message");
    syntax.value("--range", "OFFSET:LENGTH", range_, "Write only these bytes; K, M and G are powers of 1024");
    syntax.flag("--salvage", salvage_, "Go on past damage, with zeros for what is lost");
    declare_unwrapping_board(syntax, keys_.board);
    files_.declare(syntax);
    syntax.usage(
        "decrypt [-i KEY]... [--from SIGNER]... [-o OUT | -O] [-f] [FILE]...\n"
        "       mdpc decrypt [OPTION]... [--raw] [--range OFFSET:LENGTH | --salvage] [FILE]...\n"
        "       mdpc decrypt [OPTION]... --recursive [--update] (--output-dir DEST | -O) DIR...",
        fmt::format("It reads standard input and writes standard output unless told otherwise.\n"
                    "Armor and passphrases are detected. Without -i it tries $MDPC_SECRET_KEY,\n"
                    "the default key, all that is unlocked, and the board of $MDPC_DEVICE.\n"
                    "A terminal gets only text, unless -o - is given.\n{}",
                    default_key_note));
  }

  int run(Session& session) override {
    if (range_ && salvage_) { throw Error{Reason::usage, "use either --range or --salvage, not both"}; }
    if (range_ && files_.stamps()) {
      throw Error{Reason::usage,
                  "--range gives part of a file, and does not go with --recursive, --output-dir or --update"};
    }
    if (salvage_ && files_.update) {
      throw Error{Reason::usage, "use either --salvage or --update: together they could put zeros over a good file"};
    }
    const Range range = range_ ? parse_range(*range_) : Range{};
    InputsToOutputs files{session, files_};
    Keyring keyring = open_keyring(session, keys_, files_.board_use());
    using enum SignerCheck::Notice;
    SignerCheck signers{session, from_, files_.recursive ? each_signer : each_file};
    Decrypter decrypter{session, keyring, signers, {raw_, salvage_, range}};
    const int status = files.run(decrypter);
    signers.sum_up();
    return status;
  }

 private:
  KeyChoice keys_;
  std::vector<std::string> from_;
  bool raw_ = false;
  std::optional<std::string> range_;
  bool salvage_ = false;
  FileOptions files_{Direction::decrypt};
};

const CommandEntry decrypt_entry{"decrypt", 40, "Decrypt with a secret key or a passphrase",
                                 make_command<DecryptCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
