#include "formats/file/encryption.hpp"

#include <mutex>

#include "formats/armor/writer.hpp"
#include "formats/file/ciphertext.hpp"
#include "formats/file/header_salvage.hpp"
#include "formats/file/payload.hpp"
#include "formats/message/identity_search.hpp"
#include "formats/message/message.hpp"
#include "formats/signature/span_salvage.hpp"
#include "formats/signature/span_stream.hpp"
#include "host/streams/memory_stream.hpp"

namespace mdpc::internal {
namespace {

std::vector<Extension> extensions_of(bool is_signed) {
  return is_signed ? std::vector{signed_extension()} : std::vector<Extension>{};
}

void seal_data(const Engine& engine, Sink& output, Source& data, MessageKey& key, const Signer* signer) {
  if (signer != nullptr) { return seal_spans(key, *signer, data, output, engine.threads); }
  seal_stream(key, Context::payload, data, output, engine.threads);
}

void encrypt_raw(const Engine& engine, Sink& output, Source& data, std::span<Recipient* const> recipients) {
  if (recipients.size() != 1 || is_symmetric(recipients[0]->suite_id())) {
    throw Error{Reason::usage, "a raw message is for exactly one public key"};
  }
  PublicBytes encapsulation;
  const auto key = recipients[0]->encapsulate(Context::raw_message, encapsulation);
  output.write(encapsulation);
  seal_stream(*key, Context::raw_message, data, output, engine.threads);
}

using UseSegments = std::function<void(const SealedStream&)>;

/// Reads a file up to its segments.
using OpenHeader = std::function<Payload()>;

Payload open_header(const Kernels& kernels, Source& input, const FindIdentities& find_identities,
                    const ExpectedSigners& signers) {
  const Header header{input};
  if (!header.is_signed()) { signers.allow_unsigned(); }
  return {kernels, input, header, header.open(find_identities)};
}

/// For input that was said to be raw. Armor says which it is.
bool starts_like_file(Ciphertext& ciphertext) {
  return !ciphertext.is_armored() && has_file_magic(ciphertext.bytes().peek(file_start.size()));
}

void open_raw(Ciphertext& ciphertext, const FindIdentities& find_identities, const OpenHeader& as_file,
              const UseSegments& use) {
  Lookahead& input = ciphertext.bytes();
  std::unique_ptr<MessageKey> key;
  std::size_t prefix = 0;
  bool long_enough = false;
  const IdentitySearch search{find_identities, {}, [&](Identity& identity) {
                                prefix = encapsulation_bytes(identity.suite_id()).value_or(0);
                                const ByteView start = input.peek(prefix + full_segment_bytes);
                                long_enough = long_enough || start.size() >= prefix + min_segment_bytes;
                                key = identity.open_raw(start);
                                return key != nullptr;
                              }};
  if (key) {
    input.skip(prefix);
    return use({*key, Context::raw_message, input, {prefix}});
  }

  // One raw message in 2^40 starts like a file, which is why the keys came first.
  if (starts_like_file(ciphertext)) { return use(as_file().stream()); }

  const ByteView start = input.peek(full_segment_bytes);
  const std::string suites = list_suites(search.suites_tried());
  if (!long_enough) {
    throw Error{Reason::cut_short,
                fmt::format("cut short: {} bytes are too few for a raw message of {}", start.size(), suites)};
  }
  throw search.failure(
      {Reason::no_match,
       fmt::format("no key fits: this raw message is for another key than your {}, or its first segment is damaged",
                   suites)});
}

/// `as_file` refuses an unsigned file if signers are expected, before anyone is asked for a key.
void open_ciphertext(Ciphertext& ciphertext, const FindIdentities& find_identities, const ExpectedSigners& signers,
                     const OpenHeader& as_file, const UseSegments& use) {
  try {
    if (ciphertext.is_raw() && signers.fingerprints.empty()) {
      return open_raw(ciphertext, find_identities, as_file, use);
    }
    if (ciphertext.is_raw() && !starts_like_file(ciphertext)) {
      signers.allow_unsigned("a raw message is never signed, so anyone may have made it");
    }
    use(as_file().stream());
  } catch (const Error& error) { throw ciphertext.explain(error); }
}

std::vector<Error> read_past_damage(const Engine& engine, Sink& data, Ciphertext& ciphertext,
                                    const FindIdentities& find_identities, const ExpectedSigners& signers,
                                    SearchStep step, const DamageReport& report) {
  std::mutex mutex;  // One thread may meet broken armor while another delivers segments.
  const DamageReport in_turn{[&](Range range) {
                               const std::scoped_lock lock{mutex};
                               report.lost(range);
                             },
                             [&](const Error& flaw) {
                               const std::scoped_lock lock{mutex};
                               report.flaw(ciphertext.explain(flaw));
                             }};
  ciphertext.go_on_past_broken_armor(in_turn.flaw);
  const auto as_file = [&] {
    return step == SearchStep::none
               ? open_header(engine.kernels, ciphertext.bytes(), find_identities, signers)
               : salvage_header(engine.kernels, ciphertext, find_identities, signers, step, in_turn);
  };
  open_ciphertext(ciphertext, find_identities, signers, as_file, [&](const SealedStream& sealed) {
    if (sealed.layout.is_signed) {
      return salvage_spans(engine.kernels, sealed, signers, data, engine.threads, step, in_turn);
    }
    salvage_stream(sealed, data, engine.threads, step, in_turn);
  });
  return ciphertext.skipped();
}

}  // namespace

void in_form(const Kernels& kernels, Sink& output, Form form, const std::function<void(Sink&)>& write_binary) {
  if (!form.armored) { return write_binary(output); }
  ArmorWriter armor{kernels, output, form.raw ? Label::raw_message : Label::encrypted_file};
  write_binary(armor);
  armor.finish();
}

void encrypt(const Engine& engine, Sink& output, Source& data, std::span<Recipient* const> recipients, Form form,
             const Signer* signer) {
  if (form.raw && signer != nullptr) { throw Error{Reason::usage, "a raw message cannot be signed"}; }
  in_form(engine.kernels, output, form, [&](Sink& binary) {
    if (form.raw) { return encrypt_raw(engine, binary, data, recipients); }
    const auto key = start_file(engine.kernels, binary, recipients, extensions_of(signer != nullptr));
    seal_data(engine, binary, data, *key, signer);
  });
}

BegunFile::BegunFile(const Engine& engine, std::span<Recipient* const> recipients, bool may_be_signed)
    : engine_{engine} {
  const FileKey file_key{recipients};
  const auto begin = [&](Start& start, bool is_signed) {
    MemorySink sink{start.bytes};
    start.key = file_key.start_file(engine.kernels, sink, extensions_of(is_signed));
  };
  begin(unsigned_, false);
  if (may_be_signed) { begin(signed_.emplace(), true); }
}

void BegunFile::finish(Sink& output, Source& data, bool armored, const Signer* signer) const {
  const Start& start = signer != nullptr ? signed_.value() : unsigned_;
  in_form(engine_.kernels, output, {.armored = armored}, [&](Sink& binary) {
    binary.write(start.bytes);
    seal_data(engine_, binary, data, *start.key, signer);
  });
}

void open_data(const Engine& engine, Sink& data, const SealedStream& sealed, const ExpectedSigners& signers,
               Range range) {
  if (sealed.layout.is_signed) { return open_spans(engine.kernels, sealed, signers, data, engine.threads, range); }
  signers.allow_unsigned();
  open_stream(sealed, data, engine.threads, range);
}

std::vector<Error> decrypt(const Engine& engine, Sink& data, Source& input, const FindIdentities& find_identities,
                           bool said_raw, Range range, const ExpectedSigners& signers) {
  Ciphertext ciphertext{engine.kernels, input, said_raw};
  open_ciphertext(
      ciphertext, find_identities, signers,
      [&] { return open_header(engine.kernels, ciphertext.bytes(), find_identities, signers); },
      [&](const SealedStream& sealed) { open_data(engine, data, sealed, signers, range); });
  return ciphertext.skipped();
}

std::vector<Error> salvage(const Engine& engine, Sink& data, Source& input, const FindIdentities& find_identities,
                           bool said_raw, const DamageReport& report, const ExpectedSigners& signers) {
  Ciphertext ciphertext{engine.kernels, input, said_raw, Ciphertext::IfUnknown::take_as_binary};
  const SearchStep step = ciphertext.is_armored() ? SearchStep::armor : SearchStep::binary;
  return read_past_damage(engine, data, ciphertext, find_identities, signers, step, report);
}

std::vector<Error> verify(const Engine& engine, Source& input, const FindIdentities& find_identities, bool said_raw,
                          const DamageReport& report, const ExpectedSigners& signers) {
  Ciphertext ciphertext{engine.kernels, input, said_raw};
  NullSink nowhere;
  return read_past_damage(engine, nowhere, ciphertext, find_identities, signers, SearchStep::none, report);
}

}  // namespace mdpc::internal
