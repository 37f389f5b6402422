// What the readers make of text that is not clean armor. tests/cli/ has more forms, and the messages in full.
#include "core/kem/catalogue.hpp"
#include "formats/armor/skim.hpp"
#include "formats/armor/writer.hpp"
#include "formats/keys/key_file.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

const KeyPair& pair() {
  static const KeyPair made = KeyPair::generate(fastest(), *find_suite("mdpc-80"));
  return made;
}

std::string public_text() { return std::string{text_of(key_text(fastest(), pair().public_key))}; }
std::string secret_text() { return std::string{text_of(key_text(fastest(), pair().secret_key))}; }

std::string with_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string without_markers(const std::string& block) {
  const std::size_t start = block.find('\n') + 1;
  return block.substr(start, block.find("-----END") - start);
}

std::string in_base64(const std::string& text) {
  return without_markers(std::string{text_of(armor(fastest(), Label::raw_message, bytes_of(text)))});
}

/// The error, or else the first cause for skipping something, of a file with a good key and this text.
std::string complaint_about(const std::string& text) {
  const std::string file = public_text() + text;
  MemorySource source{bytes_of(file)};
  std::vector<Error> skipped;
  if (const auto error = error_of([&] { skipped = read_public_keys(fastest(), source).skipped; })) {
    return error->what();
  }
  return skipped.empty() ? "" : skipped.front().what();
}

TEST_CASE("whatever looks like a key is complained of, with its cause", "[armor]") {
  const std::string key = public_text();
  const std::string other_secret{
      text_of(key_text(fastest(), KeyPair::generate(fastest(), *find_suite("mdpc-80")).secret_key))};
  const std::vector<std::pair<std::string, std::string>> cases{
      {with_all(key, "-----", "\u2014"), "typographic"},
      {with_all(key, "-----B", "\u2014B"), "typographic"},
      {with_all(key, "-----E", "-\u2013E"), "typographic"},
      {with_all(key, "-----", "=E2=80=94"), "quoted-printable"},
      {with_all(key, "\n", "=0A"), "quoted-printable"},
      {with_all(key, " ", "&nbsp;"), "HTML"},
      {with_all(key, " ", "%20"), "URL"},
      {with_all(key, "-", "\\u002d"), "escapes"},
      {with_all(key, "-----B", std::string{"-----\0B", 7}), "UTF-16"},
      {with_all("# Bob\n" + key, "\n", "\\n"), "commented out"},
      {with_all(key, "PUBLIC", "PUBIC"), "label"},
      {with_all(key, "MDPC", "mdpc"), "marker that was changed"},
      {std::string(20, '\1'), "binary data"},
      {in_base64(key), "a second time"},
      {without_markers(key), "lost its BEGIN"},
      {std::string(900, 'x'), "no markers"},
      {other_secret, "a secret key"},
      {with_all(secret_text(), "AQ", "AR"), "a secret key"},
      {"age1" + std::string(58, 'q'), "an age key"},
      {"ssh-rsa AAAAB3NzaC1yc2E", "an SSH key"},
      {with_all(key, "MDPC", "PGP"), "OpenPGP"},
  };
  for (const auto& entry : cases) {
    const std::string complaint = complaint_about(entry.first);
    CAPTURE(entry.second, complaint);
    CHECK(complaint.find(entry.second) != std::string::npos);
  }
  for (const std::string& harmless :
       {secret_text(), "# " + with_all(key, "\n", "\n# "), "# " + with_all(key, "\n", "\\n"),
        with_all(key, "\n", "\u200B\\r\\n"), std::string{"BEGIN MDPC, \u20AC and C:\\new"}}) {
    CHECK(complaint_about(harmless).empty());
  }
}

TEST_CASE("a key or a ciphertext is found wherever it lies in a text", "[armor]") {
  const std::string ciphertext{text_of(armor(fastest(), Label::encrypted_file, bytes_of("\x89MDPC\r\n\x01")))};
  const auto held_in = [](const std::string& text) {
    MemorySource source{bytes_of(text)};
    return keys_held_in(source);
  };
  for (std::size_t length = 4000; length < 4100; ++length) {  // Across the end of the first window.
    const std::string prose(length, '.');
    CHECK(held_in(prose + secret_text()) == HeldKeys::secret);
    CHECK(held_in(prose + public_text()) == HeldKeys::quoted);
    const std::string mail = prose + ciphertext;
    MemorySource whole{bytes_of(mail)};
    MemorySource before{bytes_of(mail).first(length + 35)};
    CHECK((holds_ciphertext(whole) && !holds_ciphertext(before)));
  }
  CHECK(held_in("# Me\n" + public_text() + public_text()) == HeldKeys::public_keys);
  CHECK(held_in(public_text() + "-----BEGIN MDPC PUBLIC KEY--\n") == HeldKeys::public_keys);
  CHECK(held_in(public_text() + ciphertext) == HeldKeys::quoted);
  CHECK(held_in(ciphertext) == HeldKeys::none);
}

}  // namespace
}  // namespace mdpc::internal::test
