// What the tests of the C header share. They see the library only as an outside program does.
#pragma once

#include <fstream>
#include <functional>
#include <memory>
#include <sstream>
#include <utility>

#include "mdpc/mdpc.h"
#include "tests/seeded.hpp"
#include "tests/unit/catch2.hpp"

namespace mdpc::c_test {

/// Owns a handle. `out()` is the place for a function to give one.
template <typename Handle, void (*FreeHandle)(Handle*)>
class Owned {
 public:
  Owned() = default;
  Owned(Owned&& other) noexcept : handle_{std::exchange(other.handle_, nullptr)} {}
  ~Owned() { FreeHandle(handle_); }

  operator Handle*() const { return handle_; }
  Handle** out() {
    FreeHandle(std::exchange(handle_, nullptr));
    return &handle_;
  }

 private:
  Handle* handle_ = nullptr;
};

using Buffer = Owned<mdpc_buffer, mdpc_buffer_free>;
using Keys = Owned<mdpc_keys, mdpc_keys_free>;
using Options = Owned<mdpc_options, mdpc_options_free>;
using Report = Owned<mdpc_report, mdpc_report_free>;

struct Outcome {
  mdpc_status status;
  mdpc_reason reason;
  std::string message;

  bool is(mdpc_status wanted, mdpc_reason why = MDPC_REASON_OTHER) const { return status == wanted && reason == why; }
  bool is(mdpc_status wanted, std::string_view words) const {
    return status == wanted && message.find(words) != std::string::npos;
  }
};

/// Calls a function with a place for its error, which must agree with the status.
template <typename Function, typename... Arguments>
Outcome call(Function function, Arguments&&... arguments) {
  Owned<mdpc_error, mdpc_error_free> error;
  const mdpc_status status = function(arguments..., error.out());
  REQUIRE(mdpc_error_status(error) == status);
  REQUIRE((error == nullptr) == (status == MDPC_OK));
  const std::string message = status == MDPC_OK ? "" : mdpc_error_message(error);
  UNSCOPED_INFO(message);
  return {status, mdpc_error_reason(error), message};
}

template <typename Function, typename... Arguments>
void must(Function function, Arguments&&... arguments) {
  REQUIRE(call(function, arguments...).message.empty());
}

inline std::string bytes_in(const mdpc_buffer* buffer) {
  return {reinterpret_cast<const char*>(mdpc_buffer_data(buffer)), mdpc_buffer_size(buffer)};
}

inline std::string fact(const mdpc_report* report, std::size_t item, const char* name) {
  const char* const text = mdpc_report_text(report, item, name);
  return text != nullptr ? text : "(none)";
}

inline std::string sample(std::size_t size) {
  return std::string{internal::text_of(internal::test::Seeded{size}.bytes(size))};
}

inline std::string vector_file(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream{MDPC_VECTORS "/" + name, std::ios::binary}.rdbuf();
  return text.str();
}

inline Keys secret_keys(const std::string& text, std::string_view passphrase = {}) {
  Keys keys;
  must(mdpc_keys_read_secret, keys.out(), text.data(), text.size(), passphrase.data(), passphrase.size());
  return keys;
}

inline Keys public_keys(const std::string& text) {
  Keys keys;
  must(mdpc_keys_read_public, keys.out(), text.data(), text.size());
  return keys;
}

inline std::string reader_text() { return vector_file("keys/bike-l1-x25519.key"); }
inline std::string signer_text() { return vector_file("../signed/keys/signer.key"); }

inline Options plain_options(std::uint32_t flags = 0) {
  Options options;
  must(mdpc_options_new, options.out());
  must(mdpc_options_set_flags, options, flags);
  return options;
}

inline Options for_encrypting(std::uint32_t flags = 0, bool signs = false) {
  Options options = plain_options(flags);
  must(mdpc_options_encrypt_to, options, public_keys(vector_file("keys/bike-l1-x25519.key.pub")));
  if (signs) { must(mdpc_options_sign_with, options, secret_keys(signer_text())); }
  return options;
}

inline Options for_decrypting(std::uint32_t flags = 0) {
  Options options = plain_options(flags);
  must(mdpc_options_decrypt_with, options, secret_keys(reader_text()));
  return options;
}

inline std::string encrypted(const mdpc_options* options, const std::string& data) {
  Buffer ciphertext;
  must(mdpc_encrypt_buffer, options, ciphertext.out(), data.data(), data.size());
  return bytes_in(ciphertext);
}

inline std::string decrypted(const mdpc_options* options, const std::string& ciphertext,
                             mdpc_report** report = nullptr) {
  Buffer data;
  must(mdpc_decrypt_buffer, options, data.out(), report, ciphertext.data(), ciphertext.size());
  return bytes_in(data);
}

/// After a failure there must be neither data nor a report.
inline Outcome try_decrypting(const mdpc_options* options, const std::string& ciphertext) {
  Buffer data;
  Report report;
  Outcome outcome = call(mdpc_decrypt_buffer, options, data.out(), report.out(), ciphertext.data(), ciphertext.size());
  CHECK((data != nullptr) == (outcome.status == MDPC_OK));
  CHECK((report != nullptr) == (outcome.status == MDPC_OK));
  return outcome;
}

/// The context of the three callbacks below.
struct Channel {
  std::string bytes;
  std::size_t most_at_once = SIZE_MAX;
  std::size_t moved = 0;
  std::size_t calls = 0;
  std::size_t unstored = 0;  ///< What the count was before the callback stored it.
  /// If set, it is called after each move, and has the last word on the result and the count.
  std::function<std::int32_t(std::int32_t result, std::size_t size, std::size_t* count)> meddle = nullptr;

  std::int32_t finish(std::size_t some, std::size_t size, std::size_t* count) {
    ++calls;
    moved += some;
    const std::int32_t result = some == 0 ? MDPC_CALLBACK_END : MDPC_CALLBACK_OK;
    unstored = std::exchange(*count, some);
    return meddle ? meddle(result, size, count) : result;
  }
};

inline std::int32_t read_channel_at(void* context, std::uint8_t* bytes, std::size_t size, std::uint64_t offset,
                                    std::size_t* count) {
  Channel& channel = *static_cast<Channel*>(context);
  const std::size_t some = channel.bytes.copy(reinterpret_cast<char*>(bytes), std::min(size, channel.most_at_once),
                                              static_cast<std::size_t>(offset));
  return channel.finish(some, size, count);
}

inline std::int32_t read_channel(void* context, std::uint8_t* bytes, std::size_t size, std::size_t* count) {
  return read_channel_at(context, bytes, size, static_cast<Channel*>(context)->moved, count);
}

inline std::int32_t write_channel(void* context, const std::uint8_t* bytes, std::size_t size, std::size_t* count) {
  Channel& channel = *static_cast<Channel*>(context);
  const std::size_t some = std::min(size, channel.most_at_once);
  channel.bytes.append(reinterpret_cast<const char*>(bytes), some);
  return channel.finish(some, size, count);
}

}  // namespace mdpc::c_test
