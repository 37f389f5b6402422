// Our side of the comparison that tests/mldsa/peers.py makes. It answers each line of its input with a line.
// Bytes are in hexadecimal, and the message comes last because it may be empty.
//
//   sign SEED RND MESSAGE                  PUBLIC_KEY SIGNATURE
//   verify PUBLIC_KEY SIGNATURE MESSAGE    1 or 0
//   choose PLACE Z                         a signature with that coefficient of z: see ChosenSignature
#include <sstream>

#include "tests/mldsa/scheme.hpp"
#include "tests/streams.hpp"
#include "tests/tool.hpp"

namespace mdpc::internal::test {
namespace {

PublicBytes next_bytes(std::istream& words) {
  std::string digits;
  words >> digits;
  PublicBytes bytes;
  for (std::size_t at = 0; at < digits.size(); at += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoul(digits.substr(at, 2), nullptr, 16)));
  }
  return bytes;
}

std::string answer_to(const std::string& line) {
  std::istringstream words{line};
  std::string request;
  words >> request;
  if (request == "choose") {
    ChosenSignature chosen;
    words >> chosen.place >> chosen.z;
    return hex(chosen.bytes());
  }
  const std::array operands{next_bytes(words), next_bytes(words), next_bytes(words)};
  if (request == "verify") { return MldsaVerifier{operands[0]}.accepts(operands[2], operands[1]) ? "1" : "0"; }
  require(request == "sign", "there is no request '" + request + "'");
  const MldsaSigner signer{operands[0]};
  return hex(signer.public_key()) + ' ' + hex(signer.sign(operands[2], operands[1]));
}

void answer_requests(Arguments /*arguments*/) {
  for (std::string line; std::getline(std::cin, line);) { std::cout << answer_to(line) << '\n' << std::flush; }
}

}  // namespace
}  // namespace mdpc::internal::test

int main(int argc, char** argv) {
  return mdpc::internal::test::run_tool(argc, argv, mdpc::internal::test::answer_requests);
}
