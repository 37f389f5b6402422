// The registers that the firmware uses. Sources: ST's reference manual RM0090 for the peripherals, and Arm's ARMv7-M
// Architecture Reference Manual for the core.
#pragma once

#include <cstdint>

namespace mdpc::internal::stm32 {

class Register {
 public:
  constexpr explicit Register(std::uintptr_t address) : address_{address} {}

  /// The nth register from this one.
  constexpr Register operator[](std::uintptr_t n) const { return Register{address_ + 4 * n}; }

  std::uint32_t read() const { return word(); }
  void write(std::uint32_t value) const { word() = value; }
  bool any(std::uint32_t bits) const { return (read() & bits) != 0; }
  void set(std::uint32_t bits) const { write(read() | bits); }
  void clear(std::uint32_t bits) const { write(read() & ~bits); }
  void replace(std::uint32_t field, std::uint32_t value) const { write((read() & ~field) | value); }

 private:
  volatile std::uint32_t& word() const {
    return *reinterpret_cast<volatile std::uint32_t*>(address_);  // NOLINT(performance-no-int-to-ptr)
  }

  std::uintptr_t address_;
};

constexpr std::uint32_t bit(unsigned n) { return std::uint32_t{1} << n; }

namespace rcc {
inline constexpr Register cr{0x4002'3800};
inline constexpr std::uint32_t hsion = bit(0), hsirdy = bit(1), hseon = bit(16), hserdy = bit(17), hsebyp = bit(18),
                               csson = bit(19), pllon = bit(24), pllrdy = bit(25), plli2son = bit(26),
                               plli2srdy = bit(27);
inline constexpr Register pllcfgr{0x4002'3804};
inline constexpr std::uint32_t pll_fields = 0x0F43'7FFF, pllsrc_hse = bit(22);
inline constexpr unsigned pllm = 0, plln = 6, pllq = 24;
inline constexpr Register cfgr{0x4002'3808};
inline constexpr std::uint32_t sw = 3, sw_pll = 2, sws = 3 << 2, sws_pll = 2 << 2, ppre1_by_4 = 5 << 10,
                               ppre2_by_2 = 4 << 13;
inline constexpr unsigned rtcpre = 16;
inline constexpr Register cir{0x4002'380C};
inline constexpr Register ahb1rstr{0x4002'3810};
inline constexpr Register ahb2rstr{0x4002'3814};
inline constexpr Register apb1rstr{0x4002'3820};
inline constexpr Register apb2rstr{0x4002'3824};
inline constexpr Register ahb1enr{0x4002'3830};
inline constexpr std::uint32_t gpioaen = bit(0);
inline constexpr Register ahb2enr{0x4002'3834};
inline constexpr std::uint32_t crypen = bit(4), rngen = bit(6), otgfsen = bit(7);
inline constexpr Register apb1enr{0x4002'3840};
inline constexpr std::uint32_t usart2en = bit(17), pwren = bit(28);
inline constexpr Register apb2enr{0x4002'3844};
inline constexpr std::uint32_t tim11en = bit(18);
}  // namespace rcc

namespace pwr {
inline constexpr unsigned interrupt = 1;  ///< The voltage detector's, by way of EXTI.
inline constexpr Register cr{0x4000'7000};
inline constexpr std::uint32_t pvde = bit(4), pls_level_4 = 4 << 5;
inline constexpr Register csr{0x4000'7004};
inline constexpr std::uint32_t pvdo = bit(2);
}  // namespace pwr

namespace exti {
inline constexpr Register imr{0x4001'3C00};
inline constexpr Register rtsr{0x4001'3C08};
inline constexpr Register pr{0x4001'3C14};
inline constexpr std::uint32_t pvd_line = bit(16);
}  // namespace exti

namespace tim11 {
inline constexpr Register cr1{0x4001'4800};
inline constexpr std::uint32_t cen = bit(0);
inline constexpr Register sr{0x4001'4810};
inline constexpr std::uint32_t cc1if = bit(1);
inline constexpr Register ccmr1{0x4001'4818};
inline constexpr std::uint32_t capture_ti1 = 1, every_8th_edge = 3 << 2;
inline constexpr Register ccer{0x4001'4820};
inline constexpr std::uint32_t cc1e = bit(0);
inline constexpr Register arr{0x4001'482C};
inline constexpr Register ccr1{0x4001'4834};
inline constexpr Register option{0x4001'4850};
inline constexpr std::uint32_t ti1_is_hse_rtc = 2;
}  // namespace tim11

namespace flash {
inline constexpr Register acr{0x4002'3C00};
inline constexpr std::uint32_t latency = 7, prften = bit(8), icen = bit(9), icrst = bit(11), dcrst = bit(12);
inline constexpr Register keyr{0x4002'3C04};
inline constexpr std::uint32_t key1 = 0x4567'0123, key2 = 0xCDEF'89AB;
inline constexpr Register sr{0x4002'3C0C};
inline constexpr std::uint32_t errors = bit(1) | bit(4) | bit(5) | bit(6) | bit(7), bsy = bit(16);
inline constexpr Register cr{0x4002'3C10};
inline constexpr std::uint32_t pg = bit(0), ser = bit(1), psize_32 = 2 << 8, strt = bit(16), lock = bit(31);
inline constexpr unsigned snb = 3;
inline constexpr Register optcr{0x4002'3C14};
inline constexpr std::uint32_t rdp = 0xFF << 8, rdp_level_0 = 0xAA << 8;
}  // namespace flash

namespace gpioa {
inline constexpr Register moder{0x4002'0000};
inline constexpr Register ospeedr{0x4002'0008};
inline constexpr Register pupdr{0x4002'000C};
inline constexpr Register afrl{0x4002'0020};
inline constexpr Register afrh{0x4002'0024};
}  // namespace gpioa

namespace usart2 {
inline constexpr unsigned interrupt = 38;
inline constexpr Register sr{0x4000'4400};
inline constexpr std::uint32_t ore = bit(3), rxne = bit(5), txe = bit(7);
inline constexpr Register dr{0x4000'4404};
inline constexpr Register brr{0x4000'4408};
inline constexpr Register cr1{0x4000'440C};
inline constexpr std::uint32_t re = bit(2), te = bit(3), rxneie = bit(5), txeie = bit(7), ue = bit(13);
}  // namespace usart2

/// TinyUSB drives the rest of it.
namespace otg {
inline constexpr unsigned interrupt = 67;
inline constexpr Register gintsts{0x5000'0014};
inline constexpr Register gintmsk{0x5000'0018};
inline constexpr std::uint32_t rxflvl = bit(4), usbrst = bit(12);
inline constexpr Register grxfsiz{0x5000'0024};
inline constexpr Register gccfg{0x5000'0038};
inline constexpr std::uint32_t novbussens = bit(21);
inline constexpr Register doeptsiz1{0x5000'0B30};
inline constexpr std::uint32_t xfrsiz = 0x7'FFFF;    ///< The room that is left in the transfer.
inline constexpr Register fifo_memory{0x5002'0000};  ///< The manual's "direct access to data FIFO RAM".
inline constexpr std::uint32_t fifo_words = 320;
}  // namespace otg

namespace rng {
inline constexpr Register cr{0x5006'0800};
inline constexpr std::uint32_t rngen = bit(2);
inline constexpr Register sr{0x5006'0804};
inline constexpr std::uint32_t drdy = bit(0), cecs = bit(1), secs = bit(2), ceis = bit(5), seis = bit(6);
inline constexpr Register dr{0x5006'0808};
}  // namespace rng

namespace cryp {
inline constexpr Register cr{0x5006'0000};
inline constexpr std::uint32_t decrypt = bit(2), aes_cbc = 5 << 3, aes_key_preparation = 7 << 3, key_256 = 2 << 8,
                               fflush = bit(14), crypen = bit(15);
inline constexpr Register sr{0x5006'0004};
inline constexpr std::uint32_t ofne = bit(2), busy = bit(4);
inline constexpr Register din{0x5006'0008};
inline constexpr Register dout{0x5006'000C};
inline constexpr Register key{0x5006'0020};  ///< Eight words. A 128-bit key takes the last four.
inline constexpr Register iv{0x5006'0040};   ///< Four words.
}  // namespace cryp

namespace iwdg {
inline constexpr Register kr{0x4000'3000};
inline constexpr std::uint32_t start = 0xCCCC, unlock = 0x5555, reload = 0xAAAA;
inline constexpr Register pr{0x4000'3004};
inline constexpr std::uint32_t by_256 = 6;
inline constexpr Register rlr{0x4000'3008};
inline constexpr Register sr{0x4000'300C};
}  // namespace iwdg

inline constexpr Register unique_id{0x1FFF'7A10};  ///< Three words.

namespace cortex {
inline constexpr Register syst_csr{0xE000'E010};
inline constexpr std::uint32_t syst_enable = bit(0), syst_tickint = bit(1), syst_processor_clock = bit(2);
inline constexpr Register syst_rvr{0xE000'E014};
inline constexpr Register syst_cvr{0xE000'E018};
inline constexpr Register nvic_iser{0xE000'E100};
inline constexpr Register nvic_icer{0xE000'E180};
inline constexpr Register nvic_ispr{0xE000'E200};
inline constexpr Register nvic_icpr{0xE000'E280};
inline constexpr unsigned nvic_words = 3;  ///< In each of those four, for this chip's 82 interrupts.
inline constexpr Register nvic_ipr{0xE000'E400};
inline constexpr Register icsr{0xE000'ED04};
inline constexpr std::uint32_t vectactive = 0x1FF, pendstclr = bit(25), pendsvclr = bit(27);
inline constexpr Register vtor{0xE000'ED08};
inline constexpr Register aircr{0xE000'ED0C};
inline constexpr std::uint32_t reset_request = 0x05FA'0004;
inline constexpr Register shpr3{0xE000'ED20};
inline constexpr unsigned systick_priority = 24;
inline constexpr Register demcr{0xE000'EDFC};
inline constexpr std::uint32_t trcena = bit(24);
inline constexpr Register dwt_ctrl{0xE000'1000};
inline constexpr std::uint32_t cyccntena = bit(0);
inline constexpr Register dwt_cyccnt{0xE000'1004};
}  // namespace cortex

}  // namespace mdpc::internal::stm32
