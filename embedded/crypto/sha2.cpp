#include "embedded/crypto/sha2.hpp"

#include <bit>

#include "core/base/secret.hpp"

namespace mdpc::internal::board {
namespace {

// The fractional parts of the first primes' square roots (section 5.3.5) and cube roots (section 4.2.3).
// SHA-256's constants are their upper halves.
constexpr std::array<std::uint64_t, 8> square_roots{0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B,
                                                    0xA54FF53A5F1D36F1, 0x510E527FADE682D1, 0x9B05688C2B3E6C1F,
                                                    0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179};
constexpr std::array<std::uint64_t, 80> cube_roots{
    0x428A2F98D728AE22, 0x7137449123EF65CD, 0xB5C0FBCFEC4D3B2F, 0xE9B5DBA58189DBBC, 0x3956C25BF348B538,
    0x59F111F1B605D019, 0x923F82A4AF194F9B, 0xAB1C5ED5DA6D8118, 0xD807AA98A3030242, 0x12835B0145706FBE,
    0x243185BE4EE4B28C, 0x550C7DC3D5FFB4E2, 0x72BE5D74F27B896F, 0x80DEB1FE3B1696B1, 0x9BDC06A725C71235,
    0xC19BF174CF692694, 0xE49B69C19EF14AD2, 0xEFBE4786384F25E3, 0x0FC19DC68B8CD5B5, 0x240CA1CC77AC9C65,
    0x2DE92C6F592B0275, 0x4A7484AA6EA6E483, 0x5CB0A9DCBD41FBD4, 0x76F988DA831153B5, 0x983E5152EE66DFAB,
    0xA831C66D2DB43210, 0xB00327C898FB213F, 0xBF597FC7BEEF0EE4, 0xC6E00BF33DA88FC2, 0xD5A79147930AA725,
    0x06CA6351E003826F, 0x142929670A0E6E70, 0x27B70A8546D22FFC, 0x2E1B21385C26C926, 0x4D2C6DFC5AC42AED,
    0x53380D139D95B3DF, 0x650A73548BAF63DE, 0x766A0ABB3C77B2A8, 0x81C2C92E47EDAEE6, 0x92722C851482353B,
    0xA2BFE8A14CF10364, 0xA81A664BBC423001, 0xC24B8B70D0F89791, 0xC76C51A30654BE30, 0xD192E819D6EF5218,
    0xD69906245565A910, 0xF40E35855771202A, 0x106AA07032BBD1B8, 0x19A4C116B8D2D0C8, 0x1E376C085141AB53,
    0x2748774CDF8EEB99, 0x34B0BCB5E19B48A8, 0x391C0CB3C5C95A63, 0x4ED8AA4AE3418ACB, 0x5B9CCA4F7763E373,
    0x682E6FF3D6B2B8A3, 0x748F82EE5DEFB2FC, 0x78A5636F43172F60, 0x84C87814A1F0AB72, 0x8CC702081A6439EC,
    0x90BEFFFA23631E28, 0xA4506CEBDE82BDE9, 0xBEF9A3F7B2C67915, 0xC67178F2E372532B, 0xCA273ECEEA26619C,
    0xD186B8C721C0C207, 0xEADA7DD6CDE0EB1E, 0xF57D4F7FEE6ED178, 0x06F067AA72176FBA, 0x0A637DC5A2C898A6,
    0x113F9804BEF90DAE, 0x1B710B35131C471B, 0x28DB77F523047D84, 0x32CAAB7B40C72493, 0x3C9EBE0A15C9BEBC,
    0x431D67C49C100D4C, 0x4CC5D4BECB3E42B6, 0x597F299CFC657E2A, 0x5FCB6FAB3AD6FAEC, 0x6C44198C4A475817};

/// The three distances of one of the sigma functions (sections 4.1.2 and 4.1.3).
using Distances = std::array<int, 3>;

struct Sha256 {
  using Unit = std::uint32_t;
  static constexpr std::size_t rounds = 64;
  static constexpr std::array<Distances, 2> big_sigma{{{2, 13, 22}, {6, 11, 25}}};
  static constexpr std::array<Distances, 2> small_sigma{{{7, 18, 3}, {17, 19, 10}}};
};

struct Sha512 {
  using Unit = std::uint64_t;
  static constexpr std::size_t rounds = 80;
  static constexpr std::array<Distances, 2> big_sigma{{{28, 34, 39}, {14, 18, 41}}};
  static constexpr std::array<Distances, 2> small_sigma{{{1, 8, 7}, {19, 61, 6}}};
};

template <typename Variant>
class Sha2 {
  using Unit = Variant::Unit;
  using State = std::array<Unit, 8>;
  using Schedule = std::array<Unit, Variant::rounds>;
  static constexpr std::size_t block_bytes = 16 * sizeof(Unit);

 public:
  static void hash(Bytes digest, platform::Parts message) {
    Sha2 sha;
    std::uint64_t length = 0;
    for (const ByteView part : message) {
      sha.absorb(part);
      length += part.size();
    }
    sha.pad(length);
    for (std::size_t i = 0; i < digest.size(); ++i) {
      digest[i] = static_cast<std::uint8_t>(sha.state_[i / sizeof(Unit)] >> (8 * (~i % sizeof(Unit))));
    }
    wipe_object(sha);
  }

  static State initial_state() {
    State state{};
    std::ranges::transform(square_roots, state.begin(), upper_part);
    return state;
  }

  // Sections 6.2.2 and 6.4.2. After eight rounds the working variables are back under their own names, so none is ever
  // moved. Each loop of SHA-256 still fits the chip's instruction cache of 1 KiB.
  static void compress(State& state, Schedule& w) {
    for (std::size_t t = 16; t < Variant::rounds; ++t) {
      w[t] = small_sigma<1>(w[t - 2]) + w[t - 7] + small_sigma<0>(w[t - 15]) + w[t - 16];
    }
    auto [a, b, c, d, e, f, g, h] = state;
    for (std::size_t t = 0; t < Variant::rounds; t += 8) {
      const auto input = [&](std::size_t i) { return upper_part(cube_roots[t + i]) + w[t + i]; };
      round(a, b, c, d, e, f, g, h, input(0));
      round(h, a, b, c, d, e, f, g, input(1));
      round(g, h, a, b, c, d, e, f, input(2));
      round(f, g, h, a, b, c, d, e, input(3));
      round(e, f, g, h, a, b, c, d, input(4));
      round(d, e, f, g, h, a, b, c, input(5));
      round(c, d, e, f, g, h, a, b, input(6));
      round(b, c, d, e, f, g, h, a, input(7));
    }
    state = {state[0] + a, state[1] + b, state[2] + c, state[3] + d,
             state[4] + e, state[5] + f, state[6] + g, state[7] + h};
  }

 private:
  static Unit upper_part(std::uint64_t constant) { return static_cast<Unit>(constant >> (64 - 8 * sizeof(Unit))); }

  template <std::size_t Which>
  static Unit big_sigma(Unit x) {
    constexpr Distances by = Variant::big_sigma[Which];
    return std::rotr(x, by[0]) ^ std::rotr(x, by[1]) ^ std::rotr(x, by[2]);
  }

  template <std::size_t Which>
  static Unit small_sigma(Unit x) {
    constexpr Distances by = Variant::small_sigma[Which];
    return std::rotr(x, by[0]) ^ std::rotr(x, by[1]) ^ (x >> by[2]);
  }

  /// Leaves the next e in `d`, and the next a in `h`. `input` is K + W.
  static void round(Unit a, Unit b, Unit c, Unit& d, Unit e, Unit f, Unit g, Unit& h, Unit input) {
    const Unit t1 = h + big_sigma<1>(e) + (g ^ (e & (f ^ g))) + input;
    d += t1;
    h = t1 + big_sigma<0>(a) + (b ^ ((a ^ b) & (b ^ c)));
  }

  void absorb(ByteView bytes) {
    for (const std::uint8_t byte : bytes) { absorb(byte); }
  }

  void absorb(std::uint8_t byte) {
    Unit& word = schedule_[filled_ / sizeof(Unit)];
    word = (word << 8) | byte;
    filled_ = (filled_ + 1) % block_bytes;
    if (filled_ == 0) { compress(state_, schedule_); }
  }

  // Section 5.1: a one, zeros, and the length in bits as the last two words of a block.
  void pad(std::uint64_t length) {
    absorb(0x80);
    while (filled_ != block_bytes - 2 * sizeof(Unit)) { absorb(0); }
    absorb(big_endian<2 * sizeof(Unit)>(8 * length));
  }

  State state_ = initial_state();
  Schedule schedule_{};
  std::size_t filled_ = 0;
};

}  // namespace

void sha256(Bytes digest, platform::Parts message) { Sha2<Sha256>::hash(digest, message); }

Sha256State sha256_initial_state() { return Sha2<Sha256>::initial_state(); }

void sha256_compress(Sha256State& state, Sha256Schedule& schedule) { Sha2<Sha256>::compress(state, schedule); }

void sha512(Bytes digest, platform::Parts message) { Sha2<Sha512>::hash(digest, message); }

}  // namespace mdpc::internal::board
