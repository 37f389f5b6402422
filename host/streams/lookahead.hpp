// A source whose next bytes can be looked at before they are read, or read twice.
#pragma once

#include "host/streams/memory_stream.hpp"

namespace mdpc::internal {

class Lookahead final : public Source {
 public:
  explicit Lookahead(Source& source) : source_{source} {}

  /// The next `count` bytes, or fewer at the end. The view lasts until the next call of any member.
  ByteView peek(std::size_t count) {
    if (ahead_.size() < count && !ended_) {
      SecretBytes longer(count);
      std::size_t filled = take_front(longer, ahead_);
      filled += read_fully(source_, Bytes{longer}.subspan(filled));
      ended_ = filled < count;
      buffer_ = std::move(longer);
      ahead_ = ByteView{buffer_}.first(filled);
    }
    return ahead_.first(std::min(count, ahead_.size()));
  }

  /// Drops bytes that `peek` has shown.
  void skip(std::size_t count) { ahead_ = ahead_.subspan(count); }

  /// Keeps all that is read from here, up to `rewind` or `unmark`. Nothing may be skipped or jumped over meanwhile.
  void mark() { since_mark_.emplace(); }
  void unmark() { since_mark_.reset(); }

  /// Goes back to the mark, which ends it, and returns how many bytes that was.
  std::size_t rewind() {
    SecretBytes again = std::move(since_mark_.value());
    unmark();
    const std::size_t count = again.size();
    append(again, ahead_);
    buffer_ = std::move(again);
    ahead_ = buffer_;
    return count;
  }

  std::size_t read(Bytes out) override {
    const std::size_t got = is_transparent() ? source_.read(out) : take_front(out, ahead_);
    if (since_mark_) { append(*since_mark_, out.first(got)); }
    return got;
  }
  std::size_t read_scattered(std::span<const Bytes> parts) override {
    return is_transparent() && !since_mark_ ? source_.read_scattered(parts) : read(parts.front());
  }
  std::optional<std::uint64_t> bytes_left() override {
    const std::optional<std::uint64_t> left = source_.bytes_left();
    return left ? std::optional{*left + ahead_.size()} : std::nullopt;
  }
  void jump(std::uint64_t count) override {
    const auto buffered = static_cast<std::size_t>(std::min<std::uint64_t>(count, ahead_.size()));
    skip(buffered);
    source_.jump(count - buffered);
  }
  bool ready() override { return !is_transparent() || source_.ready(); }
  void interrupt() override { source_.interrupt(); }

 private:
  /// A terminal reports its end only once, so an end that `peek` has met is remembered.
  bool is_transparent() const { return ahead_.empty() && !ended_; }

  Source& source_;
  SecretBytes buffer_;
  ByteView ahead_;
  bool ended_ = false;
  std::optional<SecretBytes> since_mark_;
};

}  // namespace mdpc::internal
