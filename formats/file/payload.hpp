// What follows a file's header: a nonce, and segments under a key that comes from it and the file key.
#pragma once

#include "formats/file/header.hpp"
#include "formats/message/segment_stream.hpp"

namespace mdpc::internal {

inline constexpr std::size_t nonce_bytes = 16;

/// Where the segments lie in the file that has this header.
inline Layout layout_after(const Header& header) { return {header.size() + nonce_bytes, header.is_signed()}; }

/// The key for the segments that follow this nonce. Spans have another, so they can never be taken for plain data.
std::unique_ptr<MessageKey> payload_key(const Kernels& kernels, ByteView file_key, ByteView nonce, bool is_signed);

/// A fresh file key, and a stanza for each recipient.
class FileKey {
 public:
  explicit FileKey(std::span<Recipient* const> recipients);

  /// Writes a header and a fresh nonce. Returns the key for the segments that must follow.
  std::unique_ptr<MessageKey> start_file(const Kernels& kernels, Sink& output,
                                         std::span<const Extension> extensions) const;

 private:
  SecretBytes key_;
  std::vector<Stanza> stanzas_;
};

/// Both steps at once.
std::unique_ptr<MessageKey> start_file(const Kernels& kernels, Sink& output, std::span<Recipient* const> recipients,
                                       std::span<const Extension> extensions = {});

class Payload {
 public:
  /// Reads the nonce, from an input whose header has just been read.
  Payload(const Kernels& kernels, Source& input, const Header& header, ByteView file_key);

  /// For an input whose nonce has been read.
  Payload(Source& input, Layout layout, std::unique_ptr<MessageKey> key)
      : input_{input}, layout_{layout}, key_{std::move(key)} {}

  SealedStream stream() const { return {*key_, Context::payload, input_, layout_}; }

 private:
  Source& input_;
  Layout layout_;
  std::unique_ptr<MessageKey> key_;
};

}  // namespace mdpc::internal
