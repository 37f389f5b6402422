// Streams over memory.
#pragma once

#include "host/memory.hpp"
#include "host/streams/stream.hpp"

namespace mdpc::internal {

/// Moves as many bytes as fit from the front of `from` to `out`, and returns their number.
inline std::size_t take_front(Bytes out, ByteView& from) {
  const std::size_t count = std::min(out.size(), from.size());
  std::ranges::copy(from.first(count), out.begin());
  from = from.subspan(count);
  return count;
}

/// Reads bytes that it borrows.
class MemorySource final : public Source {
 public:
  explicit MemorySource(ByteView bytes) : rest_{bytes} {}
  std::size_t read(Bytes out) override { return take_front(out, rest_); }

 private:
  ByteView rest_;
};

/// Appends to a vector that it borrows.
template <typename Vector>
class MemorySink final : public Sink {
 public:
  explicit MemorySink(Vector& out) : out_{out} {}
  void write(ByteView bytes) override { append(out_, bytes); }

 private:
  Vector& out_;
};

class NullSink final : public Sink {
 public:
  void write(ByteView /*bytes*/) override {}
};

/// Copies the rest of a source, which is not secret, and returns its length.
inline std::uint64_t copy_rest(Sink& sink, Source& source) {
  PublicBytes buffer(std::size_t{1} << 18);
  std::uint64_t total = 0;
  while (const std::size_t got = source.read(buffer)) {
    sink.write(ByteView{buffer}.first(got));
    total += got;
  }
  return total;
}

inline void write_zeros(Sink& sink, std::uint64_t count) {
  const PublicBytes block(std::size_t{1} << 16);
  while (count != 0) {
    const auto some = static_cast<std::size_t>(std::min<std::uint64_t>(count, block.size()));
    sink.write(ByteView{block}.first(some));
    count -= some;
  }
}

/// Reads to the end, or until it has more than `limit` bytes.
inline SecretBytes read_up_to(Source& source, std::size_t limit) {
  // Each locked allocation costs a dozen system calls, so a short text takes few steps. A long one only doubles.
  constexpr std::size_t short_bytes = 256 * 1024;
  SecretBytes bytes;
  for (std::size_t filled = 0; filled == bytes.size() && filled <= limit;) {
    const std::size_t room = filled < short_bytes ? std::max<std::size_t>(32 * filled, 256) : 2 * filled;
    bytes.resize(room < limit ? room : limit + 1);
    filled += read_fully(source, Bytes{bytes}.subspan(filled));
    if (filled < bytes.size()) {
      bytes.resize(filled);
      break;
    }
  }
  return bytes;
}

}  // namespace mdpc::internal
