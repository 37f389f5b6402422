// Prints the names of the secrets that a dump of a board's memory holds, one on a line.
//
//   search_dump DUMP KEY [CIPHERTEXT]...
#include <fstream>

#include "formats/keys/key_file.hpp"
#include "tests/residue/wanted.hpp"
#include "tests/streams.hpp"
#include "tests/tool.hpp"

namespace mdpc::internal::test {
namespace {

PublicBytes contents_of(std::string_view path) {
  std::ifstream file{std::string{path}, std::ios::binary};
  require(file.is_open(), "cannot open " + std::string{path});
  return {std::istreambuf_iterator<char>{file}, {}};
}

void search(Arguments arguments) {
  require(arguments.size() >= 2, "usage: search_dump DUMP KEY [CIPHERTEXT]...");
  const PublicBytes text = contents_of(arguments[1]);
  MemorySource source{text};
  Wanted wanted{std::get<SecretKey>(read_secret_keys(fastest(), source).keys.front())};
  for (const std::string_view path : arguments.subspan(2)) { wanted.add_ciphertext(contents_of(path)); }
  for (const std::string& name : wanted.found_in(contents_of(arguments[0]))) { std::cout << name << '\n'; }
}

}  // namespace
}  // namespace mdpc::internal::test

int main(int argc, char** argv) { return mdpc::internal::test::run_tool(argc, argv, mdpc::internal::test::search); }
