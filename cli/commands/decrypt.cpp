// `mdpc decrypt`.
#include <charconv>

#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/inputs_to_outputs.hpp"
#include "cli/key_options.hpp"
#include "cli/losses.hpp"
#include "cli/report.hpp"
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
  return {*begin, *begin + std::min(*length, Range::to_the_end - *begin)};
}

std::string without_suffix(const std::string& input) {
  if (std::filesystem::path{input}.extension() != file_suffix) {
    throw Error{Reason::usage, "-O needs a name that ends in .mdpc; name the output with -o"};
  }
  const std::string stem = input.substr(0, input.size() - file_suffix.size());
  return stem == "-" ? "./-" : stem;
}

class DecryptCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_secret_keys(syntax, keys_);
    syntax.flag("--raw", raw_, "The input is a binary raw message");
    syntax.value("--range", "OFFSET:LENGTH", range_, "Write only these bytes; K, M and G are powers of 1024");
    syntax.flag("--salvage", salvage_, "Go on past damage, with zeros for what is lost");
    declare_unwrapping_board(syntax, keys_.board);
    files_.declare(syntax, "FILE.mdpc to FILE");
    syntax.usage("decrypt [-i KEY]... [--raw] [--range OFFSET:LENGTH | --salvage] [-o OUT | -O] [-f] [FILE]...",
                 fmt::format("It reads standard input and writes standard output unless told otherwise.\n"
                             "Armor and passphrases are detected. Without -i it tries $MDPC_SECRET_KEY,\n"
                             "the default key, all that is unlocked, and the board of $MDPC_DEVICE.\n"
                             "A terminal gets only text, unless -o - is given.\n{}",
                             default_key_note));
  }

  int run(Session& session) override {
    if (range_ && salvage_) { throw Error{Reason::usage, "use either --range or --salvage, not both"}; }
    const Range range = range_ ? parse_range(*range_) : Range{};
    const InputsToOutputs files{session, files_};
    Keyring keyring = open_keyring(session, keys_, files_.board_use());

    const auto convert = [&](const Engine& engine, Sink& output, Source& input, const InputFile& file) {
      // A passphrase prompt would take the rest of pasted armor for its answer, so all of that is read first.
      const SecretBytes pasted = file.is_terminal() ? read_up_to(input, SIZE_MAX - 1) : SecretBytes{};
      MemorySource from_terminal{pasted};
      Source& source = file.is_terminal() ? from_terminal : input;
      if (salvage_) { return salvage_and_report({engine, source, file.name(), keyring.finder(), raw_}, output); }
      warn_of_skipped(session.prompter(), file.name(), decrypt(engine, output, source, keyring.finder(), raw_, range));
      return 0;
    };
    return files.run({.content = Content::plaintext,
                      .auto_name = without_suffix,
                      .directory_advice = "; name a file",
                      .convert = convert});
  }

 private:
  KeyChoice keys_;
  bool raw_ = false;
  std::optional<std::string> range_;
  bool salvage_ = false;
  FileOptions files_;
};

const CommandEntry decrypt_entry{"decrypt", 40, "Decrypt with a secret key or a passphrase",
                                 make_command<DecryptCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
