// From reset to run_firmware.
#include <algorithm>
#include <array>

#include "embedded/stm32/firmware.hpp"
#include "embedded/stm32/system.hpp"
#include "embedded/stm32/usart.hpp"
#include "embedded/stm32/usb/usb.hpp"

// The linker script places these. As arrays of unknown length, they let the compiler assume no size for them.
extern "C" {
// NOLINTNEXTLINE(modernize-avoid-c-arrays)
extern std::uint32_t stack_top[], data_image[], data_start[], data_end[];
[[noreturn]] void reset_handler();
[[noreturn]] void start_program();
}

namespace mdpc::internal::stm32 {
namespace {

using Handler = void (*)();

struct VectorTable {
  const void* initial_stack;
  std::array<Handler, 15 + otg::interrupt + 1> handlers;  ///< From exception 1 on; interrupt n is exception 16 + n.
};

constexpr VectorTable make_vector_table() {
  VectorTable table{stack_top, {}};
  table.handlers.fill(restart);  // For a sagging supply, a failed crystal, and any fault, a stack overflow included.
  table.handlers[0] = reset_handler;
  table.handlers[14] = on_timer_interrupt;
  table.handlers[15 + usart2::interrupt] = usart::on_interrupt;
  table.handlers[15 + otg::interrupt] = usb::on_interrupt;
  return table;
}

[[gnu::section(".vectors"), gnu::used]] constexpr VectorTable vector_table = make_vector_table();

}  // namespace
}  // namespace mdpc::internal::stm32

// A debugger or a boot loader may jump here without a reset, and leave its own stack, interrupts and masks in place.
// A restart leaves secrets in RAM. So all of it is wiped first, before anything waits, as for a low supply.
[[gnu::naked]] void reset_handler() {
  asm("cpsid i\n"
      "cpsie f\n"
      "movs r0, #0\n"
      "msr basepri, r0\n"
      "msr control, r0\n"  // The main stack, and no floating-point state.
      "isb\n"
      "ldr r1, =stack_top\n"
      "mov sp, r1\n"
      "ldr r1, =ccm_start\n"
      "ldr r2, =ccm_end\n"
      "bl 1f\n"
      "ldr r1, =sram_start\n"
      "ldr r2, =sram_end\n"
      "bl 1f\n"
      "b start_program\n"
      "1: str r0, [r1], #4\n"  // Zeros from r1 up to r2.
      "cmp r1, r2\n"
      "bne 1b\n"
      "bx lr\n"
      ".ltorg");
}

void start_program() {
  using namespace mdpc::internal::stm32;
  // A program that was stopped inside a handler has left that exception active, and it would hold back ours.
  if (cortex::icsr.any(cortex::vectactive)) { restart(); }
  cortex::vtor.write(reinterpret_cast<std::uintptr_t>(&vector_table));
  std::copy_n(data_image, data_end - data_start, data_start);
  run_firmware();
}
