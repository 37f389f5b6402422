// The C header's buffers and callbacks as sources and sinks.
#pragma once

#include "host/streams/memory_stream.hpp"
#include "library/c/handles.hpp"

namespace mdpc::library {

class CallbackSource final : public internal::Source {
 public:
  CallbackSource(mdpc_read_fn callback, void* context) : read_{&required(callback, "read")}, context_{context} {}
  std::size_t read(internal::Bytes out) override;

 private:
  mdpc_read_fn read_;
  void* context_;
  bool has_ended_ = false;
  internal::StickyFailure failure_;
};

class CallbackSink final : public internal::Sink {
 public:
  CallbackSink(mdpc_write_fn callback, void* context) : write_{&required(callback, "write")}, context_{context} {}
  void write(internal::ByteView bytes) override;

 private:
  mdpc_write_fn write_;
  void* context_;
  internal::StickyFailure failure_;
};

/// An input of a known size, in which a reader can jump as in a file.
class SizedSource : public internal::Source {
 public:
  std::size_t read(internal::Bytes out) final;
  std::optional<std::uint64_t> bytes_left() final { return size_ - offset_; }
  void jump(std::uint64_t count) final { offset_ += std::min(count, size_ - offset_); }

 protected:
  explicit SizedSource(std::uint64_t size);

 private:
  /// Reads at least one byte. All of `out` lies within the input.
  virtual std::size_t read_at(internal::Bytes out, std::uint64_t offset) = 0;

  std::uint64_t size_;
  std::uint64_t offset_ = 0;
};

class BufferSource final : public SizedSource {
 public:
  explicit BufferSource(internal::ByteView bytes) : SizedSource{bytes.size()}, bytes_{bytes} {}

 private:
  std::size_t read_at(internal::Bytes out, std::uint64_t offset) override;

  internal::ByteView bytes_;
};

class SeekableSource final : public SizedSource {
 public:
  SeekableSource(mdpc_read_at_fn callback, void* context, std::uint64_t size)
      : SizedSource{size}, read_at_{&required(callback, "read_at")}, context_{context} {}

 private:
  std::size_t read_at(internal::Bytes out, std::uint64_t offset) override;

  mdpc_read_at_fn read_at_;
  void* context_;
  internal::StickyFailure failure_;
};

/// Gathers bytes for a buffer. It takes room for all that may come when the first do, so it never moves them, and an
/// input that is refused costs no memory.
template <typename Vector>
class BufferSink final : public internal::Sink {
 public:
  explicit BufferSink(std::uint64_t most_bytes)
      : most_bytes_{static_cast<std::size_t>(std::min<std::uint64_t>(most_bytes, SIZE_MAX))} {}

  void write(internal::ByteView bytes) override {
    bytes_.reserve(most_bytes_);
    internal::append(bytes_, bytes);
  }

  mdpc_buffer finish() && { return {std::move(bytes_)}; }

 private:
  std::size_t most_bytes_;
  Vector bytes_;
};

}  // namespace mdpc::library
