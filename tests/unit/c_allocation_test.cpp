// Each allocation of the C header's functions fails in turn: those of C++, and libsodium's for locked pages. Under
// AddressSanitizer this also shows that no failure leaks.
#include <dlfcn.h>

#include <cstdlib>

#include "tests/unit/c_support.hpp"

namespace mdpc::c_test {
namespace {

/// This thread's allocations count from 1, and those from `first_bad` to `last_bad` fail.
struct Shortage {
  std::size_t first_bad = 0;
  std::size_t last_bad = 0;
  std::size_t count = 0;
  std::size_t locked_refused = 0;

  bool strikes() {
    ++count;
    return count >= first_bad && count <= last_bad;
  }
};

thread_local Shortage shortage;

}  // namespace
}  // namespace mdpc::c_test

// These take the place of the usual ones, for the library too.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  void* const memory = mdpc::c_test::shortage.strikes() ? nullptr : std::malloc(std::max<std::size_t>(bytes, 1));
  if (memory == nullptr) { throw std::bad_alloc{}; }
  return memory;
}
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(bytes); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

extern "C" void* sodium_malloc(std::size_t bytes) {
  static const auto real = reinterpret_cast<void* (*)(std::size_t)>(dlsym(RTLD_NEXT, "sodium_malloc"));
  if (!mdpc::c_test::shortage.strikes()) { return real(bytes); }
  ++mdpc::c_test::shortage.locked_refused;
  return nullptr;
}

namespace mdpc::c_test {
namespace {

/// Once with only that allocation failing, and once with all later ones too. `work` says through `gave` whether it has
/// any output. Returns how many allocations of locked pages were refused.
std::size_t fail_each_allocation(const std::function<mdpc_status(bool& gave, mdpc_error** error)>& work) {
  std::size_t locked_refused = 0;
  std::size_t failures = 0;
  for (std::size_t first = 1;; ++first) {
    for (const std::size_t last : {first, SIZE_MAX}) {
      Owned<mdpc_error, mdpc_error_free> error;
      bool gave = false;
      shortage = {first, last};
      const mdpc_status status = work(gave, error.out());
      const Shortage was = std::exchange(shortage, {});
      locked_refused += was.locked_refused;
      CAPTURE(first, last);
      REQUIRE(gave == (status == MDPC_OK));
      if (was.count < first) {
        CHECK(status == MDPC_OK);
        CHECK(failures > 0);
        return locked_refused;
      }
      ++failures;
      REQUIRE(status == MDPC_IO);
      REQUIRE(mdpc_error_reason(error) == MDPC_REASON_OUT_OF_MEMORY);
      REQUIRE(std::string_view{mdpc_error_message(error)} == "not enough memory");
    }
  }
}

/// For a function that gives one handle. `invoke` has the place for that, and for the error.
template <typename Handle, typename Invoke>
std::size_t fail_each_in_giving(Invoke invoke) {
  return fail_each_allocation([&](bool& gave, mdpc_error** error) {
    Handle handle;
    const mdpc_status status = invoke(handle.out(), error);
    gave = handle != nullptr;
    return status;
  });
}

TEST_CASE("C: keys and reports survive the failure of each allocation", "[c]") {
  const std::string secret = vector_file("keys/locked.key") + signer_text();
  const std::string listed = "age1" + std::string(58, 'q') + "\n" + vector_file("keys/mdpc-80.key.pub");
  const std::string_view phrase = "café au lait";
  const Keys keys = secret_keys(secret, phrase);
  fail_each_in_giving<Keys>([&](auto out, auto error) { return mdpc_keys_generate(out, "bike-l1", "Al", 0, error); });
  fail_each_in_giving<Keys>([&](auto out, auto error) { return mdpc_keys_generate_signing(out, nullptr, error); });
  fail_each_in_giving<Keys>([&](auto out, auto error) {
    return mdpc_keys_read_secret(out, secret.data(), secret.size(), phrase.data(), phrase.size(), error);
  });
  fail_each_in_giving<Keys>(
      [&](auto out, auto error) { return mdpc_keys_read_public(out, listed.data(), listed.size(), error); });
  fail_each_in_giving<Keys>([&](auto out, auto error) { return mdpc_keys_select(keys, out, 1, error); });
  fail_each_in_giving<Buffer>([&](auto out, auto error) { return mdpc_keys_write_public(keys, out, error); });
  fail_each_in_giving<Buffer>([&](auto out, auto error) { return mdpc_keys_write_secret(keys, out, error); });
  fail_each_in_giving<Report>([&](auto out, auto error) { return mdpc_keys_describe(keys, out, error); });
  fail_each_in_giving<Report>(
      [&](auto out, auto error) { return mdpc_inspect_buffer(out, secret.data(), secret.size(), error); });
}

TEST_CASE("C: so do encrypting and decrypting, even if no change of the options is checked", "[c]") {
  const Keys keys = secret_keys(reader_text() + signer_text());
  // The pages for so much plaintext are never among those that the library keeps, so libsodium is asked for them.
  const std::string data = sample(600'000);
  const std::string ciphertext = encrypted(for_encrypting(0, true), data);
  fail_each_in_giving<Buffer>([&](auto out, auto error) {
    Options options;
    if (const mdpc_status status = mdpc_options_new(options.out(), error); status != MDPC_OK) { return status; }
    mdpc_options_encrypt_to(options, keys, nullptr);
    mdpc_options_sign_with(options, keys, nullptr);
    mdpc_options_set_flags(options, MDPC_ARMOR, nullptr);
    return mdpc_encrypt_buffer(options, out, data.data(), 100, error);
  });

  const Options opening = for_decrypting();
  must(mdpc_options_expect_signers, opening, keys);
  const std::size_t locked_refused = fail_each_allocation([&](bool& gave, mdpc_error** error) {
    Buffer back;
    Report report;
    const mdpc_status status =
        mdpc_decrypt_buffer(opening, back.out(), report.out(), ciphertext.data(), ciphertext.size(), error);
    gave = back != nullptr || report != nullptr;
    return status;
  });
  CHECK(locked_refused > 0);
}

TEST_CASE("C: without memory for its message, an error still has a status", "[c]") {
  Owned<mdpc_error, mdpc_error_free> error;
  std::vector<mdpc_status> statuses;
  for (std::size_t first = 1; statuses.empty() || statuses.back() == MDPC_IO; ++first) {
    mdpc_error** const place = error.out();
    shortage = {first, SIZE_MAX};
    const mdpc_status status = mdpc_suites(nullptr, place);
    shortage = {};
    REQUIRE(mdpc_error_status(error) == status);
    statuses.push_back(status);
  }
  CHECK(statuses.size() > 2);
  CHECK(statuses.back() == MDPC_USAGE);
}

}  // namespace
}  // namespace mdpc::c_test
