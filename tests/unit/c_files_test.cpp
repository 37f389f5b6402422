// Encrypting, signing, ranges and inspecting through the C header. tests/install/ compares them with the command's.
#include <thread>

#include "tests/unit/c_support.hpp"

namespace mdpc::c_test {
namespace {

// From docs/formats.md.
constexpr std::size_t piece = 16384;
constexpr std::size_t segment = piece + 48;
constexpr std::size_t part = 64 * piece - 5397;

TEST_CASE("C: data comes back whole in every form", "[c]") {
  const std::uint32_t flags = GENERATE(as<std::uint32_t>{}, 0, MDPC_ARMOR, MDPC_RAW, MDPC_ARMOR | MDPC_RAW);
  const Options sealing = for_encrypting(flags);
  must(mdpc_options_encrypt_to, sealing, secret_keys(reader_text()));  // The same key again, which counts once.
  const Options opening = for_decrypting(flags);
  for (const std::size_t size : {std::size_t{0}, std::size_t{1}, piece, 25 * piece + 1}) {
    const std::string data = sample(size);
    const std::string ciphertext = encrypted(sealing, data);
    CHECK(ciphertext.starts_with("-----BEGIN") == ((flags & MDPC_ARMOR) != 0));
    CHECK(ciphertext.starts_with("\x89MDPC") == (flags == 0));
    Report report;
    CHECK((decrypted(opening, ciphertext, report.out()) == data));
    CHECK(report != nullptr);
    CHECK(mdpc_report_count(report) == 0);
  }
}

TEST_CASE("C: a buffer gives nothing of a damaged file, and a stream only what is authentic", "[c]") {
  const std::string data = sample(30 * piece + 5);
  std::string ciphertext = encrypted(for_encrypting(), data);
  const Options opening = for_decrypting();
  CHECK(try_decrypting(opening, ciphertext.substr(0, ciphertext.size() - 48)).is(MDPC_DAMAGED, MDPC_REASON_CUT_SHORT));
  ciphertext[ciphertext.size() - 1] ^= 1;
  CHECK(try_decrypting(opening, ciphertext).is(MDPC_DAMAGED, MDPC_REASON_DAMAGED_SEGMENT));

  Channel input{ciphertext};
  Channel output;
  CHECK(call(mdpc_decrypt_stream, opening, write_channel, &output, nullptr, read_channel, &input)
            .is(MDPC_DAMAGED, MDPC_REASON_DAMAGED_SEGMENT));
  CHECK((output.bytes == data.substr(0, 30 * piece)));
}

TEST_CASE("C: a reader learns the signer, or insists on one", "[c]") {
  const std::string ciphertext = encrypted(for_encrypting(0, true), "signed");
  const std::string signer = vector_file("../signed/keys/signer.key.pub");
  Report key;
  must(mdpc_keys_describe, public_keys(signer), key.out());
  const std::string fingerprint = fact(key, 0, "fingerprint");

  const Options opening = for_decrypting();
  Report report;
  CHECK(decrypted(opening, ciphertext, report.out()) == "signed");
  REQUIRE(mdpc_report_count(report) == 1);
  CHECK(fact(report, 0, "kind") == "signature");
  CHECK(fact(report, 0, "signer") == fingerprint);
  CHECK(signer.ends_with(fact(report, 0, "public_key")));
  CHECK(fact(report, 0, "file_id").size() == 64);
  CHECK(mdpc_report_number(report, 0, "time") > 1'700'000'000);

  must(mdpc_options_expect_signers, opening, public_keys(vector_file("../signed/keys/other.key.pub")));
  CHECK(try_decrypting(opening, ciphertext).is(MDPC_SIGNER, MDPC_REASON_OTHER_SIGNER));
  must(mdpc_options_expect_fingerprint, opening, fingerprint.c_str());
  CHECK(decrypted(opening, ciphertext) == "signed");
  CHECK(try_decrypting(opening, encrypted(for_encrypting(), "")).is(MDPC_SIGNER, MDPC_REASON_NOT_SIGNED));
  CHECK(call(mdpc_encrypt_buffer, for_encrypting(MDPC_RAW, true), Buffer{}.out(), "", 0U)
            .is(MDPC_USAGE, "cannot be signed"));
}

TEST_CASE("C: a range is the same from a buffer, a stream and a seekable input", "[c]") {
  const bool signs = GENERATE(false, true);
  const std::size_t unit = signs ? part : piece;
  const std::string data = sample(2 * unit + 100);
  const std::string ciphertext = encrypted(for_encrypting(0, signs), data);
  const Options opening = for_decrypting();
  const std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges{
      {0, 0},           {0, 1},           {unit - 1, 2},      {unit, unit},    {2 * unit + 1, UINT64_MAX},
      {data.size(), 1}, {5 * unit, unit}, {UINT64_MAX, 1000}, {1ULL << 32, 5}, {7, (1ULL << 32) + 1}};
  for (const auto& range : ranges) {
    CAPTURE(range.first, range.second);
    const auto within = [&](std::uint64_t n) {
      return static_cast<std::size_t>(std::min<std::uint64_t>(n, data.size()));
    };
    const std::string wanted = data.substr(within(range.first), within(range.second));
    must(mdpc_options_set_range, opening, range.first, range.second);
    CHECK((decrypted(opening, ciphertext) == wanted));
    Channel input{ciphertext};
    Channel streamed;
    must(mdpc_decrypt_stream, opening, write_channel, &streamed, nullptr, read_channel, &input);
    CHECK((streamed.bytes == wanted));
    Channel sought;
    must(mdpc_decrypt_seekable, opening, write_channel, &sought, nullptr, read_channel_at, &input, ciphertext.size());
    CHECK((sought.bytes == wanted));
  }
}

TEST_CASE("C: a seekable input is read only where it is needed", "[c]") {
  const bool signs = GENERATE(false, true);
  const std::string data = sample(4 * part + 100);
  Channel input{encrypted(for_encrypting(0, signs), data)};
  Report report;
  must(mdpc_inspect_seekable, report.out(), read_channel_at, &input, input.bytes.size());
  const std::size_t header = std::exchange(input.moved, 0);
  CHECK(header < 2000);
  CHECK(mdpc_report_number(report, 0, "signed") == (signs ? 1 : 0));
  CHECK(data.size() - mdpc_report_number(report, 0, "min_data_bytes") < 16);

  const Options opening = for_decrypting();
  must(mdpc_options_set_range, opening, 2 * part + 5, 10U);
  Channel output;
  must(mdpc_decrypt_seekable, opening, write_channel, &output, nullptr, read_channel_at, &input, input.bytes.size());
  CHECK(output.bytes == data.substr(2 * part + 5, 10));
  CHECK(input.moved == header + 16 + (signs ? 128 : 1) * segment);  // The nonce has 16 bytes.

  // Damage outside the range goes unnoticed.
  input.bytes.at(header + 100 * segment) ^= 1;
  CHECK(decrypted(opening, input.bytes) == output.bytes);
}

TEST_CASE("C: inspecting needs no key, and tells of what it skipped", "[c]") {
  const Options sealing = for_encrypting(MDPC_ARMOR);
  must(mdpc_options_encrypt_to, sealing,
       public_keys(vector_file("keys/mdpc-80.key.pub") + vector_file("keys/stranger.key.pub")));
  const std::string text = encrypted(sealing, sample(piece));
  const std::size_t body = text.find('\n') + 1;
  Channel input{text + "\nand half a copy:\n" + text.substr(body, 4000)};
  Report report;
  must(mdpc_inspect_stream, report.out(), read_channel, &input);
  REQUIRE(mdpc_report_count(report) == 3);
  CHECK(fact(report, 0, "kind") == "encrypted_file");
  CHECK(fact(report, 0, "armored") == "1");
  CHECK(mdpc_report_number(report, 0, "recipients") == 3);
  CHECK(mdpc_report_number(report, 0, "segments") == 2);
  CHECK(mdpc_report_number(report, 1, "recipients") + mdpc_report_number(report, 2, "recipients") == 3);
  CHECK(fact(report, 0, "signing_suite") == "(none)");
  CHECK(fact(report, 3, "kind") == "(none)");
  CHECK(mdpc_report_number(report, 0, "kind") == 0);
  REQUIRE(mdpc_report_warning(report, 0) != nullptr);
  CHECK(mdpc_report_warning(report, 1) == nullptr);

  Report opened;
  decrypted(for_decrypting(), input.bytes, opened.out());
  REQUIRE(mdpc_report_warning(opened, 0) != nullptr);
  CHECK(std::string_view{mdpc_report_warning(opened, 0)} == mdpc_report_warning(report, 0));
  CHECK(call(mdpc_inspect_buffer, report.out(), "prose", 5U).is(MDPC_DAMAGED, MDPC_REASON_NOT_MDPC));
}

TEST_CASE("C: threads share keys and options", "[c]") {
  const Options sealing = for_encrypting(0, true);
  const Options opening = for_decrypting();
  const std::string data = sample(2 * piece);
  std::array<int, 4> successes{};
  const auto work = [&](int& count) {
    for (int round = 0; round < 5; ++round) {
      Buffer sealed;
      Buffer back;
      mdpc_encrypt_buffer(sealing, sealed.out(), data.data(), data.size(), nullptr);
      mdpc_decrypt_buffer(opening, back.out(), nullptr, mdpc_buffer_data(sealed), mdpc_buffer_size(sealed), nullptr);
      count += back != nullptr && bytes_in(back) == data ? 1 : 0;
    }
  };
  {
    std::vector<std::jthread> threads;
    threads.reserve(successes.size());
    for (int& count : successes) { threads.emplace_back(work, std::ref(count)); }
  }
  CHECK(successes == std::array{5, 5, 5, 5});
}

}  // namespace
}  // namespace mdpc::c_test
