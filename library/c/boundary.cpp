// The checks of arguments, the C header's errors, and its version.
#include "library/c/boundary.hpp"

#include "keyring/secret_file.hpp"
#include "library/errors.hpp"

struct mdpc_error {
  mdpc_status status;
  mdpc_reason reason;
  std::string message;  ///< Empty only in `no_memory`.
};

namespace mdpc::library {
namespace {

template <typename Cpp>
constexpr bool agree(std::initializer_list<std::pair<int, Cpp>> values) {
  return std::ranges::all_of(values, [](const auto& both) { return both.first == static_cast<int>(both.second); });
}

// Both headers have the same numbers, so a cast turns one into the other.
static_assert(agree<Failure>({{MDPC_IO, Failure::io},
                              {MDPC_USAGE, Failure::usage},
                              {MDPC_NO_MATCH, Failure::no_match},
                              {MDPC_DAMAGED, Failure::damaged},
                              {MDPC_SIGNER, Failure::signer}}));
static_assert(agree<Reason>({{MDPC_REASON_OTHER, Reason::other},
                             {MDPC_REASON_OUT_OF_MEMORY, Reason::out_of_memory},
                             {MDPC_REASON_RESEARCH_SUITE, Reason::research_suite},
                             {MDPC_REASON_EMPTY_PASSPHRASE, Reason::empty_passphrase},
                             {MDPC_REASON_NO_KEY_FITS, Reason::no_key_fits},
                             {MDPC_REASON_WRONG_PASSPHRASE, Reason::wrong_passphrase},
                             {MDPC_REASON_PASSPHRASE_NEEDED, Reason::passphrase_needed},
                             {MDPC_REASON_EMPTY_INPUT, Reason::empty_input},
                             {MDPC_REASON_NOT_MDPC, Reason::not_mdpc},
                             {MDPC_REASON_FOREIGN_FORMAT, Reason::foreign_format},
                             {MDPC_REASON_WRONG_KIND, Reason::wrong_kind},
                             {MDPC_REASON_SAVED_AS_TEXT, Reason::saved_as_text},
                             {MDPC_REASON_DAMAGED_ARMOR, Reason::damaged_armor},
                             {MDPC_REASON_DAMAGED_KEY, Reason::damaged_key},
                             {MDPC_REASON_DAMAGED_HEADER, Reason::damaged_header},
                             {MDPC_REASON_DAMAGED_SEGMENT, Reason::damaged_segment},
                             {MDPC_REASON_CUT_SHORT, Reason::cut_short},
                             {MDPC_REASON_NEEDS_LATER_RELEASE, Reason::needs_later_release},
                             {MDPC_REASON_PAST_LIMIT, Reason::past_limit},
                             {MDPC_REASON_DAMAGED_SIGNATURE, Reason::damaged_signature},
                             {MDPC_REASON_NOT_SIGNED, Reason::not_signed},
                             {MDPC_REASON_OTHER_SIGNER, Reason::other_signer}}));

/// It takes no memory to give this one. All callers share it, and nothing changes or frees it.
mdpc_error no_memory{MDPC_IO, MDPC_REASON_OUT_OF_MEMORY, {}};

mdpc_error* new_error(const Error& cause) {
  return new mdpc_error{static_cast<mdpc_status>(cause.failure()), static_cast<mdpc_reason>(cause.reason()),
                        cause.what()};
}

/// Within a handler. It throws if memory runs out meanwhile.
mdpc_error* error_for_exception() {
  try {
    throw;
  } catch (const std::length_error&) {  // A container would be larger than the address space.
    return &no_memory;
  } catch (const std::bad_alloc&) {  // From the heap, or for locked pages.
    return &no_memory;
  } catch (const internal::Error& error) {
    return new_error(public_error(error, "MDPC_ALLOW_INSECURE"));
  } catch (const Error& error) {  // From the library's own checks.
    return new_error(error);
  } catch (const std::exception& error) {  // OpenSSL or libsodium has failed.
    return new_error({Failure::io, error.what()});
  }
}

}  // namespace

void refuse(const std::string& cause) { throw Error{Failure::usage, cause}; }

void refuse_null(const char* name) { refuse(std::string{"the argument `"} + name + "` is NULL"); }

internal::ByteView required_bytes(const void* bytes, std::size_t size, const char* name) {
  if (size == 0) { return {}; }
  if (bytes == nullptr) { refuse_null(name); }
  if (size > PTRDIFF_MAX) { refuse(std::string{"the size of `"} + name + "` is negative, or larger than any object"); }
  return {static_cast<const std::uint8_t*>(bytes), size};
}

void require_one_line(internal::ByteView passphrase) {
  if (passphrase.size() > internal::max_line_bytes) { refuse("a new passphrase is past the limit of 64 KiB"); }
  if (std::ranges::count(passphrase, '\n') != 0 || internal::text_of(passphrase).ends_with('\r')) {
    refuse("a new passphrase must not have a line end, because nobody could type it");
  }
}

void refuse_other_flags(std::uint32_t flags, std::uint32_t known) {
  if (const std::uint32_t others = flags & ~known; others != 0) {
    refuse(fmt::format("this function has no flags {:#x} in libmdpc {}", others, mdpc_version()));
  }
}

mdpc_status status_of_exception(mdpc_error** error) noexcept {
  mdpc_error* found = nullptr;
  try {
    found = error_for_exception();
  } catch (...) { found = &no_memory; }
  const mdpc_status status = found->status;
  if (error != nullptr) {
    *error = found;
  } else {
    mdpc_error_free(found);
  }
  return status;
}

}  // namespace mdpc::library

const char* mdpc_version() { return MDPC_VERSION; }

mdpc_status mdpc_error_status(const mdpc_error* error) { return error != nullptr ? error->status : 0; }

mdpc_reason mdpc_error_reason(const mdpc_error* error) { return error != nullptr ? error->reason : 0; }

const char* mdpc_error_message(const mdpc_error* error) {
  if (error == &mdpc::library::no_memory) { return "not enough memory"; }
  return error != nullptr ? error->message.c_str() : nullptr;
}

void mdpc_error_free(mdpc_error* error) {
  if (error != &mdpc::library::no_memory) { delete error; }
}
