// A program that links only keyring/ and below. It decrypts its standard input to its standard output.
//
//   open_file SECRET [KEY_FILE | --board PORT]
//
// SECRET answers every question for a passphrase or a PIN. Without a key file or a board it uses the default key.
#include <iostream>

#include "formats/file/encryption.hpp"
#include "host/files/input_file.hpp"
#include "host/files/output_file.hpp"
#include "host/machine.hpp"
#include "keyring/keyring.hpp"

namespace mdpc::internal::test {
namespace {

class OneAnswer final : public UnattendedPrompter {
 public:
  explicit OneAnswer(ByteView answer) : answer_{answer} {}

  bool can_ask() override { return true; }
  SecretBytes ask_secret(const std::string& prompt) override {
    std::cerr << "asked: " << prompt << '\n';
    return {answer_.begin(), answer_.end()};
  }
  void warn(const Error& problem) override { std::cerr << "warned: " << problem.what() << '\n'; }

 private:
  ByteView answer_;
};

void open_file(const std::vector<std::string>& arguments) {
  KeyChoice choice;
  if (arguments.size() == 2) { choice.key_files = {arguments[1]}; }
  if (arguments.size() == 3) { choice.board.port = arguments[2]; }

  OneAnswer prompter{bytes_of(arguments.at(0))};
  FilesInUse files;
  Keyring keyring{{chosen_kernels(), prompter, files}, choice, BoardUse::one_file};

  InputFile input{"-"};
  OutputFile output{Destination{"-"}, OutputFile::Readers::owner, false};
  decrypt({chosen_kernels(), 1}, output, input, keyring.finder(), false);
  output.commit();
}

}  // namespace
}  // namespace mdpc::internal::test

int main(int argc, char** argv) {
  try {
    mdpc::internal::test::open_file({argv + 1, argv + argc});
    return 0;
  } catch (const mdpc::internal::Error& error) {
    std::cerr << "failed: " << error.what() << '\n';
    return static_cast<int>(error.failure());
  } catch (...) { return 1; }
}
