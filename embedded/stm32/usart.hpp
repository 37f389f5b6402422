// USART2 on PA2 (TX) and PA3 (RX), at 115200 8N1.
#pragma once

#include "embedded/stm32/line.hpp"

namespace mdpc::internal::stm32::usart {

/// From now on its interrupt serves `line`. Three wires cannot show that a host has gone, so it never hangs up.
void start(Line& line);

void on_interrupt();

}  // namespace mdpc::internal::stm32::usart
