// The board's service on the chip's drivers.
#include "embedded/stm32/firmware.hpp"

#include "embedded/service/responder.hpp"
#include "embedded/stm32/cryp.hpp"
#include "embedded/stm32/random.hpp"
#include "embedded/stm32/store_flash.hpp"
#include "embedded/stm32/system.hpp"
#include "embedded/stm32/usart.hpp"
#include "embedded/stm32/usb/usb.hpp"

namespace mdpc::internal::stm32 {
namespace {

/// All of the main SRAM. Everything else is in the core-coupled memory.
[[gnu::section(".scratch")]] alignas(Workspace::alignment) std::array<std::uint8_t, 128 * 1024> scratch;

class Chip final : public board::Hardware {
 public:
  board::Description describe() const override {
    const bool is_protected = (flash::optcr.read() & flash::rdp) != flash::rdp_level_0;
    board::Description chip{board::Platform::chip,
                            static_cast<std::uint8_t>((has_cryp() ? board::has_aes_unit : 0) |
                                                      (is_protected ? board::read_out_protected : 0)),
                            core_hertz,
                            {}};
    board::FieldWriter{chip.serial_number}.u32(unique_id[2].read()).u32(unique_id[1].read()).u32(unique_id[0].read());
    // Every real chip has its lot and its place on the wafer there.
    if (std::ranges::max(chip.serial_number) == 0) { chip.platform = board::Platform::emulator; }
    return chip;
  }

  bool random(Bytes out) override { return random_bytes(out); }
  std::uint32_t cycles() override { return cortex::dwt_cyccnt.read(); }
};

/// Overwrites what the last request left below the caller's frame: more than the deepest one uses.
[[gnu::noinline]] void wipe_dead_stack() {
  Secret<8 * 1024> dead;
  wipe(dead.expose());
}

/// Takes one step: the other line gets its turn after each.
void serve(board::Responder& responder, Line& line) {
  if (line.hung_up) {
    line.incoming.discard();
    responder.hang_up(line);
    wipe_dead_stack();
    line.hung_up = false;
    line.wake_handler();
  } else if (const std::optional<std::uint8_t> byte = line.incoming.pop()) {
    if (responder.receive(line, *byte)) { wipe_dead_stack(); }
    if (line.incoming.is_empty()) { line.wake_handler(); }  // It may be holding a packet that found no room.
  }
}

/// Until the next interrupt. A pending one ends the sleep even while it is masked, so none can slip in after the test.
void sleep_if_idle(const Line& first, const Line& second) {
  asm volatile("cpsid i" : : : "memory");
  if (!first.has_news() && !second.has_news()) { asm volatile("dsb\n wfi\n isb" : : : "memory"); }
  asm volatile("cpsie i" : : : "memory");
}

}  // namespace

void run_firmware() {
  const Oscillator oscillator = start_system();

  Line usart_line{usart2::interrupt};
  Line usb_line{otg::interrupt};
  usart::start(usart_line);
  start_timer();

  Chip chip;
  StoreFlash flash;
  board::Service service{chip, flash, {available_kernels().front(), scratch}};
  board::Responder responder{service};
  wipe_dead_stack();

  // USB comes last. A host has by now seen that the device before the restart has gone, and no repair of the key store
  // can stall the processor while the host is asking for descriptors.
  if (oscillator == Oscillator::crystal) { usb::start(usb_line, chip.describe().serial_number); }
  while (true) {
    feed_watchdog();
    serve(responder, usart_line);
    serve(responder, usb_line);
    sleep_if_idle(usart_line, usb_line);
  }
}

}  // namespace mdpc::internal::stm32
