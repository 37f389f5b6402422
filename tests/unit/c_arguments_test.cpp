// What the C header makes of wrong arguments, and of options that a caller has got wrong.
#include <tuple>

#include "tests/unit/c_support.hpp"

namespace mdpc::c_test {
namespace {

/// An argument that may be null.
template <typename T>
struct Nullable {
  T value;
  operator T() const { return value; }
};

/// A place for a handle, which holds rubbish until a function writes to it.
template <typename Handle>
struct Place {
  Handle** out() {
    handle = reinterpret_cast<Handle*>(this);
    return &handle;
  }
  Handle* handle = nullptr;
};

template <typename T>
void check_cleared(const T& argument) {
  if constexpr (std::is_pointer_v<T> && std::is_pointer_v<std::remove_pointer_t<T>>) {
    if (argument != nullptr) {
      CHECK(*argument == nullptr);
      *argument = reinterpret_cast<std::remove_pointer_t<T>>(argument);
    }
  }
}

template <typename T>
void check_cleared(const Nullable<T>& argument) {
  check_cleared(argument.value);
}

/// The call must fail if any one of its pointers is null, and leave every output null.
template <typename Function, typename... Arguments>
void check_nulls(Function function, Arguments... arguments) {
  const auto with_null = [&]<std::size_t Index>() {
    if constexpr (std::is_pointer_v<std::tuple_element_t<Index, std::tuple<Arguments...>>>) {
      CAPTURE(Index);
      std::tuple changed{arguments...};
      std::get<Index>(changed) = nullptr;
      CHECK(std::apply([&](auto... each) { return call(function, each...); }, changed).is(MDPC_USAGE, "is NULL"));
      CHECK(std::apply([&](auto... each) { return function(each..., nullptr); }, changed) == MDPC_USAGE);
      std::apply([](const auto&... each) { (check_cleared(each), ...); }, changed);
    }
  };
  [&]<std::size_t... Indices>(std::index_sequence<Indices...>) {
    (with_null.template operator()<Indices>(), ...);
  }(std::index_sequence_for<Arguments...>{});
}

TEST_CASE("C: a null argument is wrong usage, and leaves every output null", "[c]") {
  const Keys owned_key = secret_keys(reader_text() + signer_text());
  const Options owned_sealing = for_encrypting();
  const Options owned_opening = for_decrypting();
  const mdpc_keys* const key = owned_key;
  const mdpc_options* const sealing = owned_sealing;
  const mdpc_options* const opening = owned_opening;
  Place<mdpc_keys> keys;
  Place<mdpc_buffer> buffer;
  Place<mdpc_report> report;
  const Nullable<const char*> no_text{nullptr};
  const Nullable<void*> context{nullptr};
  const auto any_report = [&] { return Nullable<mdpc_report**>{report.out()}; };
  const auto changing = [](auto setter, auto... arguments) {
    check_nulls(setter, static_cast<mdpc_options*>(plain_options()), arguments...);
  };

  check_nulls(mdpc_suites, report.out());
  check_nulls(mdpc_keys_generate, keys.out(), no_text, no_text, 0U);
  check_nulls(mdpc_keys_generate_signing, keys.out(), no_text);
  check_nulls(mdpc_keys_read_public, keys.out(), "x", 1U);
  check_nulls(mdpc_keys_read_secret, keys.out(), "x", 1U, "x", 1U);
  check_nulls(mdpc_keys_write_public, key, buffer.out());
  check_nulls(mdpc_keys_write_secret, key, buffer.out());
  check_nulls(mdpc_keys_write_locked, key, buffer.out(), "x", 1U);
  check_nulls(mdpc_keys_describe, key, report.out());
  check_nulls(mdpc_keys_select, key, keys.out(), 0U);
  check_nulls(mdpc_options_new, Place<mdpc_options>{}.out());
  changing(mdpc_options_encrypt_to, key);
  changing(mdpc_options_sign_with, key);
  changing(mdpc_options_decrypt_with, key);
  changing(mdpc_options_expect_signers, key);
  changing(mdpc_options_expect_fingerprint, "x");
  changing(mdpc_options_set_range, 0U, 0U);
  changing(mdpc_options_set_passphrase, "x", 1U);
  changing(mdpc_options_set_flags, 0U);
  changing(mdpc_options_set_threads, 1U);
  check_nulls(mdpc_cautions, sealing, report.out());
  check_nulls(mdpc_encrypt_buffer, sealing, buffer.out(), "x", 1U);
  check_nulls(mdpc_encrypt_stream, sealing, write_channel, context, read_channel, context);
  check_nulls(mdpc_decrypt_buffer, opening, buffer.out(), any_report(), "x", 1U);
  check_nulls(mdpc_decrypt_stream, opening, write_channel, context, any_report(), read_channel, context);
  check_nulls(mdpc_decrypt_seekable, opening, write_channel, context, any_report(), read_channel_at, context, 1U);
  check_nulls(mdpc_inspect_buffer, report.out(), "x", 1U);
  check_nulls(mdpc_inspect_stream, report.out(), read_channel, context);
  check_nulls(mdpc_inspect_seekable, report.out(), read_channel_at, context, 1U);
}

TEST_CASE("C: null can be read and freed, and serves for no bytes", "[c]") {
  CHECK(mdpc_error_status(nullptr) == MDPC_OK);
  CHECK(mdpc_error_reason(nullptr) == MDPC_REASON_OTHER);
  CHECK(mdpc_error_message(nullptr) == nullptr);
  CHECK(mdpc_buffer_data(nullptr) == nullptr);
  CHECK(mdpc_buffer_size(nullptr) == 0);
  CHECK(mdpc_report_count(nullptr) == 0);
  CHECK(mdpc_report_text(nullptr, 0, "kind") == nullptr);
  CHECK(mdpc_report_number(nullptr, 0, "id") == 0);
  CHECK(mdpc_report_warning(nullptr, 0) == nullptr);
  Report suites;  // Each `out` frees null first.
  Place<mdpc_error> error;
  CHECK(mdpc_suites(suites.out(), error.out()) == MDPC_OK);
  CHECK(error.handle == nullptr);
  CHECK(mdpc_report_text(suites, 0, nullptr) == nullptr);

  Buffer sealed;
  Buffer back;
  must(mdpc_encrypt_buffer, for_encrypting(), sealed.out(), nullptr, 0U);
  const Options opening = for_decrypting();
  must(mdpc_decrypt_buffer, opening, back.out(), nullptr, mdpc_buffer_data(sealed), mdpc_buffer_size(sealed));
  CHECK(mdpc_buffer_size(back) == 0);
  CHECK(mdpc_buffer_data(back) != nullptr);
  CHECK(call(mdpc_decrypt_buffer, opening, back.out(), nullptr, nullptr, 0U).is(MDPC_DAMAGED, MDPC_REASON_EMPTY_INPUT));
  CHECK(call(mdpc_inspect_buffer, suites.out(), nullptr, 0U).is(MDPC_DAMAGED, MDPC_REASON_EMPTY_INPUT));
  CHECK(call(mdpc_keys_read_public, Keys{}.out(), nullptr, 0U).status == MDPC_DAMAGED);
}

TEST_CASE("C: a size that nothing has is refused before a byte is read", "[c]") {
  const Options sealing = for_encrypting(MDPC_ARMOR);
  CHECK(call(mdpc_encrypt_buffer, sealing, Buffer{}.out(), "x", SIZE_MAX).is(MDPC_USAGE, "negative"));
  CHECK(call(mdpc_encrypt_buffer, sealing, Buffer{}.out(), "x", SIZE_MAX / 2).is(MDPC_IO, MDPC_REASON_OUT_OF_MEMORY));
  CHECK(call(mdpc_options_set_passphrase, sealing, "x", SIZE_MAX).is(MDPC_USAGE, "negative"));
  Channel input;
  CHECK(call(mdpc_inspect_seekable, Report{}.out(), read_channel_at, &input, UINT64_MAX).is(MDPC_USAGE, "negative"));
  CHECK(input.calls == 0);
}

TEST_CASE("C: unknown flags are refused, and a failed change stays with the options", "[c]") {
  CHECK(call(mdpc_options_set_flags, plain_options(), 8U | MDPC_ARMOR).is(MDPC_USAGE, "no flags 0x8"));
  CHECK(call(mdpc_keys_generate, Keys{}.out(), nullptr, nullptr, MDPC_ARMOR).is(MDPC_USAGE, "no flags 0x1"));
  CHECK(call(mdpc_options_set_threads, plain_options(), 0U).is(MDPC_USAGE, "at least 1"));

  const Options sealing = for_encrypting();
  const std::string not_signed = encrypted(sealing, "by anyone");
  const Options opening = for_decrypting();
  mdpc_options_expect_fingerprint(opening, "SHA256:mistyped", nullptr);
  CHECK(try_decrypting(opening, not_signed).is(MDPC_USAGE, "a fingerprint is"));
  CHECK(call(mdpc_options_set_flags, opening, 0U).is(MDPC_USAGE, "a fingerprint is"));
  mdpc_options_encrypt_to(sealing, nullptr, nullptr);
  CHECK(call(mdpc_encrypt_buffer, sealing, Buffer{}.out(), "", 0U).is(MDPC_USAGE, "`recipients` is NULL"));
}

TEST_CASE("C: options for one direction are refused in the other, and so are none", "[c]") {
  const Keys keys = secret_keys(reader_text() + signer_text());
  const auto encrypting_after = [](auto setter, const auto&... arguments) {
    const Options options = for_encrypting();
    must(setter, options, arguments...);
    return call(mdpc_encrypt_buffer, options, Buffer{}.out(), "", 0U);
  };
  CHECK(encrypting_after(mdpc_options_decrypt_with, keys).is(MDPC_USAGE, "are for decrypting"));
  CHECK(encrypting_after(mdpc_options_expect_signers, keys).is(MDPC_USAGE, "are for decrypting"));
  CHECK(encrypting_after(mdpc_options_set_range, 0U, 1U).is(MDPC_USAGE, "are for decrypting"));
  const std::string ciphertext = encrypted(for_encrypting(), "");
  for (const auto setter : {mdpc_options_encrypt_to, mdpc_options_sign_with}) {
    const Options options = for_decrypting();
    must(setter, options, keys);
    CHECK(try_decrypting(options, ciphertext).is(MDPC_USAGE, "are for encrypting"));
  }
  CHECK(call(mdpc_encrypt_buffer, plain_options(), Buffer{}.out(), "", 0U).is(MDPC_USAGE, "no recipient"));
  CHECK(try_decrypting(plain_options(), ciphertext).is(MDPC_USAGE, "no key"));
}

}  // namespace
}  // namespace mdpc::c_test
