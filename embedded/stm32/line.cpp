#include "embedded/stm32/line.hpp"

#include "embedded/stm32/clocks.hpp"
#include "embedded/stm32/system.hpp"

namespace mdpc::internal::stm32 {
namespace {

constexpr std::uint32_t ticks_per_second = 20;

// The board works on one request at a time. While its line is named here the timer's interrupt fills that line's
// `outgoing`, and otherwise the main loop does.
constinit std::atomic<Line*> waiting_line{nullptr};
constinit ByteView repeated_frame;
constinit std::uint32_t ticks_waited = 0;

}  // namespace

void Line::keep_sending(ByteView frame) {
  repeated_frame = frame;
  ticks_waited = 0;
  waiting_line = this;
}

void Line::send(ByteView frame) {
  waiting_line = nullptr;
  outgoing.push(frame);
  wake_handler();
}

void Line::wake_handler() const { raise_interrupt(interrupt_); }

void start_timer() {
  cortex::shpr3.write(link_priority << cortex::systick_priority);
  cortex::syst_rvr.write(core_hertz / ticks_per_second - 1);
  cortex::syst_cvr.write(0);
  cortex::syst_csr.write(cortex::syst_enable | cortex::syst_tickint | cortex::syst_processor_clock);
}

void on_timer_interrupt() {
  Line* line = waiting_line;
  if (line == nullptr || ++ticks_waited % 2 != 0 || !line->outgoing.is_empty()) { return; }
  line->outgoing.push(repeated_frame);
  line->wake_handler();
}

}  // namespace mdpc::internal::stm32
