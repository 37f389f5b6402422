#include "formats/file/payload.hpp"

#include "formats/message/local_key.hpp"
#include "host/error.hpp"
#include "host/primitives.hpp"

namespace mdpc::internal {
namespace {

using Nonce = std::array<std::uint8_t, nonce_bytes>;

}  // namespace

std::unique_ptr<MessageKey> payload_key(const Kernels& kernels, ByteView file_key, ByteView nonce, bool is_signed) {
  const DeadStackWiper wiper;
  auto key = std::make_unique<LocalKey>(kernels, max_key_bytes);
  platform::hmac_sha512(file_key, key->bytes(), {bytes_of(is_signed ? "mdpc/v1/signed" : "mdpc/v1/payload"), nonce});
  return key;
}

FileKey::FileKey(std::span<Recipient* const> recipients) : key_(file_key_bytes) {
  platform::random_secret(key_);
  for (Recipient* recipient : recipients) { stanzas_.push_back(make_stanza(*recipient, key_)); }
}

std::unique_ptr<MessageKey> FileKey::start_file(const Kernels& kernels, Sink& output,
                                                std::span<const Extension> extensions) const {
  check_recipient_count(stanzas_.size(), extensions);
  Nonce nonce{};
  platform::random_bytes(nonce);
  PublicBytes start = encode_header(stanzas_, key_, extensions);
  append(start, nonce);
  output.write(start);
  return payload_key(kernels, key_, nonce, says_signed(extensions));
}

std::unique_ptr<MessageKey> start_file(const Kernels& kernels, Sink& output, std::span<Recipient* const> recipients,
                                       std::span<const Extension> extensions) {
  return FileKey{recipients}.start_file(kernels, output, extensions);
}

Payload::Payload(const Kernels& kernels, Source& input, const Header& header, ByteView file_key)
    : input_{input}, layout_{layout_after(header)} {
  Nonce nonce{};
  if (const std::size_t got = read_fully(input, nonce); got < nonce.size()) {
    const std::string cause = fmt::format("cut short: it ends at byte {}, just after its header", header.size() + got);
    throw Error{Reason::cut_short, cause}.at_byte(header.size());
  }
  key_ = payload_key(kernels, file_key, nonce, layout_.is_signed);
}

}  // namespace mdpc::internal
