#include "embedded/stm32/usart.hpp"

#include "embedded/stm32/clocks.hpp"
#include "embedded/stm32/system.hpp"

namespace mdpc::internal::stm32::usart {
namespace {

constexpr std::uint32_t baud = 115'200;
constexpr std::uint32_t listening = usart2::ue | usart2::te | usart2::re | usart2::rxneie;

constinit Line* served = nullptr;

}  // namespace

void start(Line& line) {
  served = &line;
  enable_clock(rcc::ahb1enr, rcc::gpioaen);
  enable_clock(rcc::apb1enr, rcc::usart2en);
  gpioa::afrl.replace(0xFF << 8, 0x77 << 8);  // Alternate function 7 for pins 2 and 3,
  gpioa::pupdr.replace(3 << 6, 1 << 6);       // a pull-up, so that a loose RX wire is silent,
  gpioa::moder.replace(0xF << 4, 0xA << 4);   // and both pins to their alternate function.

  usart2::brr.write((apb1_hertz + baud / 2) / baud);
  usart2::cr1.write(listening);
  enable_interrupt(usart2::interrupt, link_priority);
}

void on_interrupt() {
  const std::uint32_t status = usart2::sr.read();
  if ((status & (usart2::rxne | usart2::ore)) != 0) {  // Reading the data after the status also clears an overrun.
    served->incoming.push(std::array{static_cast<std::uint8_t>(usart2::dr.read())});
  }
  if ((status & usart2::txe) != 0) {
    if (const auto byte = served->outgoing.pop()) { usart2::dr.write(*byte); }
  }
  usart2::cr1.write(served->outgoing.is_empty() ? listening : listening | usart2::txeie);
}

}  // namespace mdpc::internal::stm32::usart
