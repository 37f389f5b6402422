// The clock tree: 168 MHz for the core, and 48 MHz for USB and the random number generator.
#pragma once

#include <cstdint>

namespace mdpc::internal::stm32 {

inline constexpr std::uint32_t core_hertz = 168'000'000;
inline constexpr std::uint32_t apb1_hertz = core_hertz / 4;

/// USB needs its clock within 0.25%, which only a crystal gives.
enum class Oscillator : std::uint8_t { internal, crystal };

/// Returns to the internal 16 MHz oscillator, from whatever an earlier program has set up.
void reset_clocks();

/// Goes from there to full speed, which needs a supply of 2.7 V. It uses a crystal of 8, 12, 16 or 25 MHz if it finds
/// one.
Oscillator raise_clocks();

/// Waits for at least 100 µs, between `reset_clocks` and `raise_clocks`.
void pause();

}  // namespace mdpc::internal::stm32
