#include "embedded/stm32/system.hpp"

#include <initializer_list>

namespace mdpc::internal::stm32 {
namespace {

/// 4,096 periods of 256 ticks of a clock of 17 to 47 kHz: at least 22 seconds.
void start_watchdog() {
  iwdg::kr.write(iwdg::start);
  iwdg::kr.write(iwdg::unlock);
  iwdg::pr.write(iwdg::by_256);
  iwdg::rlr.write(0xFFF);
  while (iwdg::sr.read() != 0) {}
  feed_watchdog();
}

/// An earlier program may have left timers, DMA and USB running, and their interrupts on.
void reset_peripherals() {
  for (const Register bus : {rcc::ahb1rstr, rcc::ahb2rstr, rcc::apb1rstr, rcc::apb2rstr}) {
    bus.write(~0U);
    bus.write(0);
  }
  exti::imr.write(0);
  cortex::syst_csr.write(0);
  cortex::icsr.write(cortex::pendstclr | cortex::pendsvclr);
  for (unsigned i = 0; i < cortex::nvic_words; ++i) {
    cortex::nvic_icer[i].write(~0U);
    cortex::nvic_icpr[i].write(~0U);
  }
}

void watch_supply() {
  enable_clock(rcc::apb1enr, rcc::pwren);
  pwr::cr.set(pwr::pls_level_4 | pwr::pvde);
  pause();  // A detector that has not settled yet may call any supply good.
  while (is_supply_low()) { feed_watchdog(); }

  exti::rtsr.set(exti::pvd_line);  // Its output rises when the supply falls.
  exti::pr.write(exti::pvd_line);
  exti::imr.set(exti::pvd_line);
  enable_interrupt(pwr::interrupt, sag_priority);
  if (is_supply_low()) { restart(); }  // It fell too early for the interrupt.
}

}  // namespace

Oscillator start_system() {
  start_watchdog();
  reset_clocks();
  reset_peripherals();
  asm volatile("cpsie i" : : : "memory");
  watch_supply();
  cortex::demcr.set(cortex::trcena);
  cortex::dwt_ctrl.set(cortex::cyccntena);
  return raise_clocks();
}

void restart() {
  cortex::aircr.write(cortex::reset_request);
  while (true) { asm volatile("dsb"); }
}

void enable_interrupt(unsigned interrupt, std::uint32_t priority) {
  const unsigned shift = 8 * (interrupt % 4);
  cortex::nvic_ipr[interrupt / 4].replace(0xFFU << shift, priority << shift);
  cortex::nvic_iser[interrupt / 32].write(bit(interrupt % 32));
}

void raise_interrupt(unsigned interrupt) {
  cortex::nvic_ispr[interrupt / 32].write(bit(interrupt % 32));
  asm volatile("dsb\n isb" : : : "memory");
}

}  // namespace mdpc::internal::stm32
