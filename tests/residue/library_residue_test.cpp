// The same search after the C header's functions, in the shared library.
#include <map>

#include "formats/keys/key_file.hpp"
#include "mdpc/mdpc.h"
#include "tests/residue/snapshot.hpp"
#include "tests/residue/wanted.hpp"
#include "tests/tool.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

void succeed(mdpc_status status) { require(status == MDPC_OK, "a function of the library has failed"); }

/// Frees the buffer. It must hold nothing that the search looks for.
PublicBytes taken_from(mdpc_buffer* buffer) {
  PublicBytes bytes{mdpc_buffer_data(buffer), mdpc_buffer_data(buffer) + mdpc_buffer_size(buffer)};
  mdpc_buffer_free(buffer);
  return bytes;
}

/// Has the options for these keys, in either direction, and frees them afterwards.
class LibraryUser {
 public:
  explicit LibraryUser(ByteView key_file, ByteView passphrase = {}) {
    succeed(
        mdpc_keys_read_secret(&keys, key_file.data(), key_file.size(), passphrase.data(), passphrase.size(), nullptr));
    for (mdpc_options** options : {&sealing, &opening}) {
      succeed(mdpc_options_new(options, nullptr));
      succeed(mdpc_options_set_threads(*options, 2, nullptr));
    }
    succeed(mdpc_options_encrypt_to(sealing, keys, nullptr));
    succeed(mdpc_options_decrypt_with(opening, keys, nullptr));
  }
  LibraryUser(const LibraryUser&) = delete;
  LibraryUser& operator=(const LibraryUser&) = delete;
  ~LibraryUser() {
    mdpc_keys_free(keys);
    mdpc_options_free(sealing);
    mdpc_options_free(opening);
  }

  mdpc_keys* keys = nullptr;
  mdpc_options* sealing = nullptr;
  mdpc_options* opening = nullptr;
};

std::int32_t read_from_view(void* context, std::uint8_t* bytes, std::size_t size, std::size_t* count) {
  *count = take_front({bytes, size}, *static_cast<ByteView*>(context));
  return *count != 0 ? MDPC_CALLBACK_OK : MDPC_CALLBACK_END;
}

/// It fails if it has a context.
std::int32_t write_nowhere(void* context, const std::uint8_t* /*bytes*/, std::size_t size, std::size_t* count) {
  *count = size;
  return context == nullptr ? MDPC_CALLBACK_OK : MDPC_CALLBACK_FAILED;
}

TEST_CASE("the library's C functions leave no secret behind, once their handles are freed") {
  std::map<std::string, Snapshot> after;
  const auto run = [&](const std::string& name, const std::function<PublicBytes()>& operation) {
    return ByteView{(after[name] = snapshot_after(operation)).result};
  };
  // The search looks for decoded keys, so their text can pass between the operations.
  const auto new_key = [](const char* suite) {
    mdpc_keys* keys = nullptr;
    mdpc_buffer* text = nullptr;
    succeed(mdpc_keys_generate(&keys, suite, "a name", 0, nullptr));
    succeed(mdpc_keys_write_secret(keys, &text, nullptr));
    mdpc_keys_free(keys);
    return taken_from(text);
  };
  PublicBytes key_file;
  append(key_file, run("keygen", [&] { return new_key("bike-l1-x25519"); }));
  append(key_file, run("keygen for signing", [&] { return new_key("mldsa65-ed25519"); }));
  const auto derived = [&](std::string_view label, std::size_t bytes) { return secret_from(label, key_file, bytes); };

  run("inspecting keys", [&] {
    mdpc_report* report = nullptr;
    succeed(mdpc_inspect_buffer(&report, key_file.data(), key_file.size(), nullptr));
    mdpc_report_free(report);
    return PublicBytes{};
  });
  const auto seal = [&](bool signs, std::size_t bytes) {
    const LibraryUser user{key_file};
    if (signs) { succeed(mdpc_options_sign_with(user.sealing, user.keys, nullptr)); }
    mdpc_buffer* ciphertext = nullptr;
    succeed(mdpc_encrypt_buffer(user.sealing, &ciphertext, derived("data", bytes).data(), bytes, nullptr));
    return taken_from(ciphertext);
  };
  const ByteView sealed = run("encrypt", [&] { return seal(false, 100 * full_piece_bytes); });
  run("sign", [&] { return seal(true, 100); });

  const auto open = [&](ByteView ciphertext, bool frees) {
    const LibraryUser user{key_file};
    succeed(mdpc_options_set_passphrase(user.opening, derived("passphrase", 32).data(), 32, nullptr));
    mdpc_buffer* data = nullptr;
    const mdpc_status status =
        mdpc_decrypt_buffer(user.opening, &data, nullptr, ciphertext.data(), ciphertext.size(), nullptr);
    if (frees) { mdpc_buffer_free(data); }
    return PublicBytes{static_cast<std::uint8_t>(status)};
  };
  REQUIRE(run("decrypt", [&] { return open(sealed, true); })[0] == MDPC_OK);
  REQUIRE(run("a failed decrypt", [&] { return open(sealed.first(sealed.size() - 1), false); })[0] == MDPC_DAMAGED);
  const Snapshot planted = snapshot_after([&] { return open(sealed, false); });

  run("streams, of which one fails", [&] {
    const LibraryUser user{key_file};
    const SecretBytes data = derived("data", 100 * full_piece_bytes);
    ByteView input = data;
    succeed(mdpc_encrypt_stream(user.sealing, write_nowhere, nullptr, read_from_view, &input, nullptr));
    input = sealed;
    require(
        mdpc_decrypt_stream(user.opening, write_nowhere, &input, nullptr, read_from_view, &input, nullptr) == MDPC_IO,
        "the write has not failed");
    return PublicBytes{};
  });

  const ByteView locked = run("locking a key, at a low cost", [&] {
    MemorySource source{key_file};
    Passphrase phrase{fastest(), derived("passphrase", 32), {1, 8}};
    const SecretBytes text = key_text(
        fastest(), LockedKey::lock(std::get<SecretKey>(read_secret_keys(fastest(), source).keys.front()), phrase));
    return PublicBytes{text.begin(), text.end()};
  });
  run("unlocking a key", [&] {
    const LibraryUser user{locked, derived("passphrase", 32)};
    return PublicBytes{};
  });

  MemorySource source{key_file};
  const std::vector<StoredKey> keys = read_secret_keys(fastest(), source).keys;
  Wanted wanted{std::get<SecretKey>(keys.at(0))};
  wanted.add_signing_key(std::get<SecretKey>(keys.at(1)));
  wanted.add_ciphertext(sealed);
  wanted.add("plaintext", derived("data", 32));
  wanted.add("passphrase", derived("passphrase", 32));
  for (const auto& entry : after) {
    const std::set<std::string> found = wanted.found_in(entry.second.memory);
    CAPTURE(entry.first, found);
    CHECK(found.empty());
  }
  CHECK(wanted.found_in(planted.memory) == std::set<std::string>{"plaintext"});
}

}  // namespace
}  // namespace mdpc::internal::test
