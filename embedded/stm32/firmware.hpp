#pragma once

namespace mdpc::internal::stm32 {

/// Serves USB and the USART for ever. Start-up calls it once memory is ready.
[[noreturn]] void run_firmware();

}  // namespace mdpc::internal::stm32
