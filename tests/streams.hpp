// Short ways for tests to drive the formats.
#pragma once

#include <optional>
#include <string>

#include "formats/board/frame.hpp"
#include "formats/file/encryption.hpp"
#include "host/error.hpp"
#include "host/streams/memory_stream.hpp"
#include "tests/seeded.hpp"

namespace mdpc::internal::test {

inline const Kernels& fastest() { return available_kernels().front(); }

inline std::string hex(ByteView bytes) {
  std::string text;
  for (const std::uint8_t byte : bytes) {
    text.append({"0123456789abcdef"[byte >> 4U], "0123456789abcdef"[byte & 15U]});
  }
  return text;
}

inline bool same(ByteView a, ByteView b) { return std::ranges::equal(a, b); }

/// The Error that `action` throws, if it does.
template <typename Action>
std::optional<Error> error_of(Action action) {
  try {
    action();
  } catch (const Error& error) { return error; }
  return std::nullopt;
}

template <typename Action>
std::optional<Reason> reason_of(Action action) {
  const std::optional<Error> error = error_of(action);
  return error ? std::optional{error->reason()} : std::nullopt;
}

/// "STATUS: MESSAGE" for the Error that `action` throws, and "ok" for none.
template <typename Action>
std::string outcome_of(Action action) {
  const std::optional<Error> error = error_of(action);
  return error ? std::to_string(static_cast<int>(error->failure())) + ": " + error->what() : "ok";
}

/// A source like a pipe: it gives at most `most` bytes at a time, and is often not ready. It may jump like a file.
class Trickle final : public Source {
 public:
  Trickle(ByteView bytes, std::size_t most, std::uint64_t seed, bool can_jump = false)
      : rest_{bytes}, most_{most}, random_{seed}, can_jump_{can_jump} {}

  std::size_t read(Bytes out) override {
    return take_front(out.first(std::min(out.size(), 1 + random_.below(most_))), rest_);
  }
  bool ready() override { return random_.below(8) != 0; }
  std::optional<std::uint64_t> bytes_left() override {
    return can_jump_ ? std::optional<std::uint64_t>{rest_.size()} : std::nullopt;
  }
  void jump(std::uint64_t count) override { rest_ = rest_.subspan(static_cast<std::size_t>(count)); }

 private:
  ByteView rest_;
  std::size_t most_;
  Seeded random_;
  bool can_jump_;
};

/// Its checks are right even if its payload is too long.
inline PublicBytes bytes_of_frame(const board::Frame& frame) {
  PublicBytes bytes(board::frame_header_bytes + frame.payload.size() + board::frame_check_bytes);
  board::encode_frame(bytes, frame);
  return bytes;
}

/// The frame that some bytes are, if they are one. It lasts as long as the reader.
inline std::optional<board::Frame> frame_in(board::FrameReader& reader, ByteView bytes) {
  std::optional<board::Frame> frame;
  for (const std::uint8_t byte : bytes) { frame = reader.push(byte); }
  return frame;
}

inline FindIdentities keyring_of(Identity& identity) { return among({&identity}); }

inline PublicBytes encrypted(const Engine& engine, Recipient& recipient, ByteView data, Form form = {}) {
  PublicBytes ciphertext;
  MemorySink sink{ciphertext};
  MemorySource source{data};
  encrypt(engine, sink, source, std::array{&recipient}, form);
  return ciphertext;
}

inline SecretBytes decrypted(const Engine& engine, Identity& identity, ByteView ciphertext, bool said_raw = false) {
  SecretBytes data;
  MemorySink sink{data};
  MemorySource source{ciphertext};
  decrypt(engine, sink, source, keyring_of(identity), said_raw);
  return data;
}

}  // namespace mdpc::internal::test
