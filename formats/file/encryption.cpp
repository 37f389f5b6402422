#include "formats/file/encryption.hpp"

#include "formats/armor/writer.hpp"
#include "formats/file/ciphertext.hpp"
#include "formats/file/payload.hpp"
#include "formats/message/identity_search.hpp"
#include "formats/message/message.hpp"
#include "host/streams/memory_stream.hpp"

namespace mdpc::internal {
namespace {

void encrypt_file(const Engine& engine, Sink& output, Source& data, std::span<Recipient* const> recipients) {
  seal_stream(*start_file(engine.kernels, output, recipients), Context::payload, data, output, engine.threads);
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

void open_file(const Kernels& kernels, Source& input, const FindIdentities& find_identities, const UseSegments& use) {
  const Header header{input};
  const Payload payload{kernels, input, header, header.open(find_identities)};
  use(payload.stream());
}

void open_raw(const Kernels& kernels, Ciphertext& ciphertext, const FindIdentities& find_identities,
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

  // One raw message in 2^40 starts like a file, which is why the keys came first. Armor says which it is.
  const ByteView start = input.peek(full_segment_bytes);
  if (!ciphertext.is_armored() && has_file_magic(start)) { return open_file(kernels, input, find_identities, use); }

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

void open_ciphertext(const Kernels& kernels, Ciphertext& ciphertext, const FindIdentities& find_identities,
                     const UseSegments& use) {
  try {
    if (ciphertext.is_raw()) { return open_raw(kernels, ciphertext, find_identities, use); }
    open_file(kernels, ciphertext.bytes(), find_identities, use);
  } catch (const Error& error) { throw ciphertext.explain(error); }
}

}  // namespace

void in_form(const Kernels& kernels, Sink& output, Form form, const std::function<void(Sink&)>& write_binary) {
  if (!form.armored) { return write_binary(output); }
  ArmorWriter armor{kernels, output, form.raw ? Label::raw_message : Label::encrypted_file};
  write_binary(armor);
  armor.finish();
}

void encrypt(const Engine& engine, Sink& output, Source& data, std::span<Recipient* const> recipients, Form form) {
  const auto write_binary = form.raw ? encrypt_raw : encrypt_file;
  in_form(engine.kernels, output, form, [&](Sink& binary) { write_binary(engine, binary, data, recipients); });
}

BegunFile::BegunFile(const Engine& engine, std::span<Recipient* const> recipients) : engine_{engine} {
  MemorySink start{start_};
  key_ = start_file(engine.kernels, start, recipients);
}

void BegunFile::finish(Sink& output, Source& data, bool armored) const {
  in_form(engine_.kernels, output, {.armored = armored}, [&](Sink& binary) {
    binary.write(start_);
    seal_stream(*key_, Context::payload, data, binary, engine_.threads);
  });
}

std::vector<Error> decrypt(const Engine& engine, Sink& data, Source& input, const FindIdentities& find_identities,
                           bool said_raw, Range range) {
  Ciphertext ciphertext{engine.kernels, input, said_raw};
  open_ciphertext(engine.kernels, ciphertext, find_identities,
                  [&](const SealedStream& sealed) { open_stream(sealed, data, engine.threads, range); });
  return ciphertext.skipped();
}

Losses salvage(const Engine& engine, Sink& data, Source& input, const FindIdentities& find_identities, bool said_raw) {
  Ciphertext ciphertext{engine.kernels, input, said_raw};
  ciphertext.end_at_broken_armor();
  Losses losses;
  open_ciphertext(engine.kernels, ciphertext, find_identities,
                  [&](const SealedStream& sealed) { losses = salvage_stream(sealed, data, engine.threads); });
  if (const auto cause = ciphertext.broken_armor()) { losses.remark = cause->what(); }
  losses.skipped = ciphertext.skipped();
  return losses;
}

}  // namespace mdpc::internal
