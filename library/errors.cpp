#include "library/errors.hpp"

#include "keyring/secret_text.hpp"

namespace mdpc::v1 {
namespace {

// Programs that were built with release 0.1's header catch and copy objects of this size.
static_assert(sizeof(Error) == sizeof(std::runtime_error) + alignof(std::runtime_error));

Reason public_reason(internal::Reason reason) {
  using enum internal::Reason;
  switch (reason) {
    case out_of_memory: return Reason::out_of_memory;
    case research_suite: return Reason::research_suite;
    case empty_passphrase: return Reason::empty_passphrase;
    case no_match:
    case for_other_key:
    case for_other_suite: return Reason::no_key_fits;
    case wrong_passphrase: return Reason::wrong_passphrase;
    case passphrase_needed: return Reason::passphrase_needed;
    case empty_input: return Reason::empty_input;
    case not_mdpc:
    case no_key_in_file: return Reason::not_mdpc;
    case foreign_file:
    case foreign_key: return Reason::foreign_format;
    case key_not_file:
    case file_not_key:
    case signing_not_encryption_key:
    case encryption_not_signing_key:
    case secret_not_public:
    case public_not_secret: return Reason::wrong_kind;
    case saved_as_text:
    case line_ends_converted: return Reason::saved_as_text;
    case wrapped_in_base64:
    case damaged_armor: return Reason::damaged_armor;
    case damaged_key: return Reason::damaged_key;
    case damaged_header: return Reason::damaged_header;
    case stray_bytes:
    case damaged_segment: return Reason::damaged_segment;
    case cut_short: return Reason::cut_short;
    case needs_later_release: return Reason::needs_later_release;
    case past_limit: return Reason::past_limit;
    case damaged_span: return Reason::damaged_signature;
    case not_signed: return Reason::not_signed;
    case other_signer: return Reason::other_signer;
    default: return Reason::other;
  }
}

}  // namespace

Error public_error(const internal::Error& error, const char* allowance) {
  const bool needs_allowing = error.reason() == internal::Reason::research_suite;
  return {static_cast<Failure>(error.failure()), public_reason(error.reason()),
          (needs_allowing ? error.advised(std::string{". To use it anyway, add "} + allowance) : error).what()};
}

void refuse_unfit(std::string_view passphrase) {
  with_public_errors([&] { internal::refuse_unfit_secret(internal::bytes_of(passphrase), "passphrase"); });
}

}  // namespace mdpc::v1
