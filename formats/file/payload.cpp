#include "formats/file/payload.hpp"

#include "formats/message/local_key.hpp"
#include "host/error.hpp"
#include "host/primitives.hpp"

namespace mdpc::internal {
namespace {

using Nonce = std::array<std::uint8_t, nonce_bytes>;

}  // namespace

std::unique_ptr<MessageKey> payload_key(const Kernels& kernels, ByteView file_key, ByteView nonce) {
  const DeadStackWiper wiper;
  auto key = std::make_unique<LocalKey>(kernels, max_key_bytes);
  platform::hmac_sha512(file_key, key->bytes(), {bytes_of("mdpc/v1/payload"), nonce});
  return key;
}

std::unique_ptr<MessageKey> start_file(const Kernels& kernels, Sink& output, std::span<Recipient* const> recipients,
                                       std::span<const Extension> extensions) {
  SecretBytes file_key(file_key_bytes);
  Nonce nonce{};
  platform::random_secret(file_key);
  platform::random_bytes(nonce);

  std::vector<Stanza> stanzas;
  for (Recipient* recipient : recipients) { stanzas.push_back(make_stanza(*recipient, file_key)); }
  PublicBytes start = encode_header(stanzas, file_key, extensions);
  append(start, nonce);
  output.write(start);
  return payload_key(kernels, file_key, nonce);
}

Payload::Payload(const Kernels& kernels, Source& input, const Header& header, ByteView file_key)
    : input_{input}, layout_{layout_after(header)} {
  Nonce nonce{};
  if (const std::size_t got = read_fully(input, nonce); got < nonce.size()) {
    const std::string cause = fmt::format("cut short: it ends at byte {}, just after its header", header.size() + got);
    throw Error{Reason::cut_short, cause}.at_byte(header.size());
  }
  key_ = payload_key(kernels, file_key, nonce);
}

}  // namespace mdpc::internal
