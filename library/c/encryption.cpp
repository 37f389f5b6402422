// The C header's functions that encrypt and decrypt.
#include "library/c/reports.hpp"
#include "library/c/streams.hpp"
#include "library/operations.hpp"

namespace mdpc::library {
namespace {

Encryption encryption_for(const mdpc_options& options) {
  if (options.passphrase.empty()) { return {options.recipients, options.manner}; }
  Encryption encryption{internal::ByteView{options.passphrase}, options.manner};
  require_one_line(options.passphrase);
  return encryption;
}

const SecretKey* signing_key_in(const mdpc_options& options) {
  return options.signing_key ? &*options.signing_key : nullptr;
}

/// It gives the report as its last step, so nothing that can fail may follow it.
void decrypt_with_report(const mdpc_options* options, internal::Sink& data, mdpc_report** report,
                         internal::Source& ciphertext) {
  const mdpc_options& chosen = required(options, "options").for_decrypting();
  std::optional<internal::ByteView> passphrase;
  if (!chosen.passphrase.empty()) { passphrase = chosen.passphrase; }
  Decryption decryption{chosen.secret_keys, passphrase, chosen.manner};
  const Decryption::Outcome outcome =
      decryption.run(data, ciphertext, chosen.signers, chosen.range.value_or(internal::Range{}));
  if (report == nullptr) { return; }
  auto made = std::make_unique<mdpc_report>(report_of_skipped("the input", outcome.skipped));
  if (outcome.stamp) { made->items.push_back(item_for(*outcome.stamp)); }
  *report = made.release();
}

/// No ciphertext is shorter than its data.
std::uint64_t most_data_bytes(const mdpc_options& options, std::uint64_t ciphertext_bytes) {
  const internal::Range range = options.range.value_or(internal::Range{});
  return std::min(range.end, ciphertext_bytes) - std::min(range.begin, ciphertext_bytes);
}

}  // namespace
}  // namespace mdpc::library

using namespace mdpc::library;

mdpc_status mdpc_encrypt_buffer(const mdpc_options* options, mdpc_buffer** ciphertext, const void* data, size_t size,
                                mdpc_error** error) {
  return giving(ciphertext, "ciphertext", error, [&] {
    BufferSource source{required_bytes(data, size, "data")};
    const Encryption encryption = encryption_for(required(options, "options").for_encrypting());
    BufferSink<mdpc::internal::PublicBytes> sink{encryption.ciphertext_bytes(size, options->signing_key.has_value())};
    encryption.run(sink, source, signing_key_in(*options));
    return std::move(sink).finish();
  });
}

mdpc_status mdpc_encrypt_stream(const mdpc_options* options, mdpc_write_fn write, void* write_context,
                                mdpc_read_fn read, void* read_context, mdpc_error** error) {
  return guarded(error, [&] {
    CallbackSource source{read, read_context};
    CallbackSink sink{write, write_context};
    const Encryption encryption = encryption_for(required(options, "options").for_encrypting());
    encryption.run(sink, source, signing_key_in(*options));
  });
}

mdpc_status mdpc_decrypt_buffer(const mdpc_options* options, mdpc_buffer** data, mdpc_report** report,
                                const void* ciphertext, size_t size, mdpc_error** error) {
  clear_output(data);
  clear_output(report);
  return guarded(error, [&] {
    mdpc_buffer*& place = required(data, "data");
    auto made = std::make_unique<mdpc_buffer>();
    BufferSource source{required_bytes(ciphertext, size, "ciphertext")};
    BufferSink<mdpc::internal::SecretBytes> sink{most_data_bytes(required(options, "options"), size)};
    decrypt_with_report(options, sink, report, source);
    *made = std::move(sink).finish();
    place = made.release();
  });
}

mdpc_status mdpc_decrypt_stream(const mdpc_options* options, mdpc_write_fn write, void* write_context,
                                mdpc_report** report, mdpc_read_fn read, void* read_context, mdpc_error** error) {
  clear_output(report);
  return guarded(error, [&] {
    CallbackSource source{read, read_context};
    CallbackSink sink{write, write_context};
    decrypt_with_report(options, sink, report, source);
  });
}

mdpc_status mdpc_decrypt_seekable(const mdpc_options* options, mdpc_write_fn write, void* write_context,
                                  mdpc_report** report, mdpc_read_at_fn read_at, void* read_context, uint64_t size,
                                  mdpc_error** error) {
  clear_output(report);
  return guarded(error, [&] {
    SeekableSource source{read_at, read_context, size};
    CallbackSink sink{write, write_context};
    decrypt_with_report(options, sink, report, source);
  });
}
