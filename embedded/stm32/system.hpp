// The chip as a whole: its start, its supply, the watchdog and the interrupts.
#pragma once

#include "embedded/stm32/clocks.hpp"
#include "embedded/stm32/registers.hpp"

namespace mdpc::internal::stm32 {

/// Brings the chip to full speed, from reset or from whatever state a debugger or a boot loader has left. It first
/// waits for a good supply, and from then on a sag restarts the board.
///
/// The watchdog starts first, so that every wait for a flag, here or in any driver, ends at worst in a restart.
Oscillator start_system();

/// Resets the chip, which locks the board. Start-up then wipes its memory.
[[noreturn]] void restart();

/// Must be called every 20 seconds at least.
inline void feed_watchdog() { iwdg::kr.write(iwdg::reload); }

/// Whether the supply is under about 2.7 V. The chip runs on far below that, but not reliably at full speed, and what
/// it programs may not last.
inline bool is_supply_low() { return pwr::csr.any(pwr::pvdo); }

/// The read back lets the clock reach the peripheral before its first use (ST's errata sheet ES0182). False if the
/// chip lacks it.
inline bool enable_clock(Register enable, std::uint32_t peripheral) {
  enable.set(peripheral);
  return enable.any(peripheral);
}

/// The links and their timer share a priority, so their handlers never interrupt each other. A sag interrupts them all.
inline constexpr std::uint32_t sag_priority = 0;
inline constexpr std::uint32_t link_priority = 0x80;

void enable_interrupt(unsigned interrupt, std::uint32_t priority);

/// Called from the main loop, it returns only after the handler has run.
void raise_interrupt(unsigned interrupt);

}  // namespace mdpc::internal::stm32
