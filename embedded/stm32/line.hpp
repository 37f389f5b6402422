// What stands between the main loop and the interrupt handler of a link: a queue of bytes each way.
#pragma once

#include <atomic>
#include <utility>

#include "embedded/service/transport.hpp"

namespace mdpc::internal::stm32 {

/// For one producer and one consumer at a time. It keeps no copy of what has left it.
class Queue {
 public:
  bool is_empty() const { return head_.load() == tail_.load(); }

  /// All of the bytes, or none if they do not fit.
  bool push(ByteView bytes) {
    std::uint32_t head = head_.load();
    if (bytes.size() > bytes_.size() - (head - tail_.load())) { return false; }
    for (const std::uint8_t byte : bytes) { bytes_[head++ % bytes_.size()] = byte; }
    head_.store(head);
    return true;
  }

  std::optional<std::uint8_t> pop() {
    if (is_empty()) { return std::nullopt; }
    const std::uint32_t tail = tail_.load();
    const std::uint8_t byte = std::exchange(bytes_[tail % bytes_.size()], std::uint8_t{0});
    tail_.store(tail + 1);
    return byte;
  }

  /// For the consumer.
  void discard() {
    while (pop()) {}
  }

 private:
  std::array<std::uint8_t, 2048> bytes_{};
  std::atomic<std::uint32_t> head_{0};
  std::atomic<std::uint32_t> tail_{0};
};

/// The main loop never waits for a link: a frame that finds the queue full is lost, like any that the wire loses.
class Line final : public board::Transport {
 public:
  /// The handler of that interrupt fills `incoming` and empties `outgoing`.
  explicit Line(unsigned interrupt) : interrupt_{interrupt} {}

  void keep_sending(ByteView frame) override;
  void send(ByteView frame) override;

  /// Makes the handler run, to see what has changed.
  void wake_handler() const;

  /// Whether the main loop has anything to do here.
  bool has_news() const { return hung_up.load() || !incoming.is_empty(); }

  Queue incoming;
  Queue outgoing;

  /// The handler sets this when the host has gone, and the main loop clears it once it has forgotten that host. In
  /// between, the handler adds nothing to `incoming`, and discards `outgoing`: no host gets another's reply.
  std::atomic<bool> hung_up{false};

 private:
  unsigned interrupt_;
};

/// Starts the timer behind `keep_sending`. Its interrupt comes every 50 ms.
void start_timer();
void on_timer_interrupt();

}  // namespace mdpc::internal::stm32
