#include "embedded/stm32/clocks.hpp"

#include <optional>

#include "embedded/stm32/system.hpp"

namespace mdpc::internal::stm32 {
namespace {

constexpr std::uint32_t internal_megahertz = 16;

/// A crystal takes about 2 ms. This gives it at least 100.
bool start_crystal() {
  rcc::cr.set(rcc::hseon);
  for (int i = 0; i < 1000 && !rcc::cr.any(rcc::hserdy); ++i) { pause(); }
  return rcc::cr.any(rcc::hserdy);
}

/// Captures are 10 to 31 µs apart: long enough that this loop misses none, and far shorter than it lasts.
std::optional<std::uint32_t> next_capture() {
  for (int polls = 0; polls < 10'000; ++polls) {
    if (tim11::sr.any(tim11::cc1if)) { return tim11::ccr1.read(); }  // Reading it clears the flag.
  }
  return std::nullopt;
}

// RM0090, "Internal/external clock measurement using TIM11 channel1": the timer counts the internal oscillator, and
// captures its count at every 8th edge of a 31st of the crystal's clock.
constexpr std::uint32_t crystal_divider = 31;
constexpr std::uint32_t timed_captures = 16;
constexpr std::uint32_t timed_periods = timed_captures * 8 * crystal_divider;

/// How often the internal oscillator ticks in `timed_periods` of the crystal. Zero if the crystal has stopped.
std::uint32_t time_crystal() {
  rcc::cfgr.write(crystal_divider << rcc::rtcpre);
  enable_clock(rcc::apb2enr, rcc::tim11en);
  tim11::option.write(tim11::ti1_is_hse_rtc);
  tim11::ccmr1.write(tim11::capture_ti1 | tim11::every_8th_edge);
  tim11::ccer.write(tim11::cc1e);
  tim11::arr.write(0xFFFF);
  tim11::cr1.write(tim11::cen);

  next_capture();  // This one may have come before the counter ran.
  const std::optional<std::uint32_t> first = next_capture();
  std::optional<std::uint32_t> last = first;
  for (std::uint32_t i = 0; i < timed_captures && last; ++i) { last = next_capture(); }

  rcc::apb2enr.clear(rcc::tim11en);
  return first && last ? (*last - *first) & 0xFFFF : 0;
}

/// In MHz. The internal oscillator is within 1% at room temperature, and this allows it 2.5%. More would take a 24 or
/// 26 MHz crystal for one of 25, which would put every clock out by 4%.
std::optional<std::uint32_t> identify_crystal() {
  if (!start_crystal()) { return std::nullopt; }
  const std::uint32_t ticks = time_crystal();
  for (const std::uint32_t megahertz : {8U, 12U, 16U, 25U}) {
    const std::uint32_t expected = timed_periods * internal_megahertz / megahertz;
    if (ticks >= expected - expected / 40 && ticks <= expected + expected / 40) { return megahertz; }
  }
  return std::nullopt;
}

}  // namespace

void pause() {
  for (std::uint32_t i = 0; i < 100 * internal_megahertz / 2; ++i) { asm volatile("nop"); }  // Over 2 cycles a turn.
}

// A PLL that drives the core cannot be stopped, and one that runs cannot be set up.
void reset_clocks() {
  rcc::cr.set(rcc::hsion);
  while (!rcc::cr.any(rcc::hsirdy)) {}
  rcc::cfgr.clear(rcc::sw);
  while (rcc::cfgr.any(rcc::sws)) {}
  rcc::cfgr.write(0);
  rcc::cir.write(0);
  rcc::cr.clear(rcc::pllon | rcc::plli2son | rcc::csson | rcc::hseon);
  while (rcc::cr.any(rcc::pllrdy | rcc::plli2srdy | rcc::hserdy)) {}
  rcc::cr.clear(rcc::hsebyp);

  // The caches may hold the program that was there before the flash was written. They reset only while they are off.
  flash::acr.write(0);
  flash::acr.write(flash::icrst | flash::dcrst);
  flash::acr.write(0);
}

// The PLL makes 336 MHz, which is halved for the core and divided by 7 for the 48 MHz clock.
Oscillator raise_clocks() {
  const std::optional<std::uint32_t> crystal = identify_crystal();
  if (crystal) {
    rcc::cr.set(rcc::csson);  // If the crystal fails, this raises an NMI, and the board restarts.
    rcc::pllcfgr.replace(rcc::pll_fields,
                         rcc::pllsrc_hse | (*crystal << rcc::pllm) | (336 << rcc::plln) | (7 << rcc::pllq));
  } else {
    rcc::cr.clear(rcc::hseon);
    rcc::pllcfgr.replace(rcc::pll_fields, (8 << rcc::pllm) | (168 << rcc::plln) | (7 << rcc::pllq));
  }
  rcc::cr.set(rcc::pllon);
  while (!rcc::cr.any(rcc::pllrdy)) {}

  // Five wait states suit 168 MHz from 2.7 V up. The data cache stays off: it would go stale under the key store.
  constexpr std::uint32_t wait_states = 5;
  flash::acr.write(wait_states | flash::prften | flash::icen);
  while ((flash::acr.read() & flash::latency) != wait_states) {}

  rcc::cfgr.write(rcc::ppre1_by_4 | rcc::ppre2_by_2);
  rcc::cfgr.set(rcc::sw_pll);
  while (!rcc::cfgr.any(rcc::sws_pll)) {}
  return crystal ? Oscillator::crystal : Oscillator::internal;
}

}  // namespace mdpc::internal::stm32
