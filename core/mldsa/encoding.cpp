#include "core/mldsa/encoding.hpp"

#include <algorithm>

namespace mdpc::internal::mldsa {
namespace {

/// Where entry i of a packed vector lies.
template <unsigned Bits, typename Span>
Span packed_entry(Span vector, std::size_t i) {
  return vector.subspan(i * poly_bytes(Bits), poly_bytes(Bits));
}

/// Algorithm 16, SimpleBitPack: `Bits` bits for each coefficient, lowest first. Eight coefficients fill whole bytes.
template <unsigned Bits>
void simple_bit_pack(Bytes out, const Poly& w) {
  for (std::size_t group = 0; group < n / 8; ++group) {
    std::size_t at = group * Bits;
    std::uint32_t pending = 0;
    unsigned count = 0;
#pragma GCC unroll 8
    for (std::size_t j = 0; j < 8; ++j) {
      pending |= w[8 * group + j] << count;
      for (count += Bits; count >= 8; count -= 8, pending >>= 8) { out[at++] = static_cast<std::uint8_t>(pending); }
    }
  }
}

/// Algorithm 18, SimpleBitUnpack.
template <unsigned Bits>
void simple_bit_unpack(Poly& w, ByteView v) {
  for (std::size_t group = 0; group < n / 8; ++group) {
    std::size_t at = group * Bits;
    std::uint32_t pending = 0;
    unsigned count = 0;
#pragma GCC unroll 8
    for (std::size_t j = 0; j < 8; ++j) {
      for (; count < Bits; count += 8) { pending |= std::uint32_t{v[at++]} << count; }
      w[8 * group + j] = pending & ((1U << Bits) - 1);
      pending >>= Bits;
      count -= Bits;
    }
  }
}

/// Algorithm 17, BitPack(w, γ1 - 1, γ1). It takes a copy of w, which by now is part of a signature.
void bit_pack_gamma1(Bytes out, Poly w) {
  for (Zq& x : w) { x = subtract(gamma1, x); }
  simple_bit_pack<z_bits>(out, w);
}

/// Algorithm 20, HintBitPack: the places of the 1s, padded with zeros to ω bytes, and then a running count for each
/// polynomial.
void hint_bit_pack(Bytes y, const Vector<k>& h) {
  std::ranges::fill(y, std::uint8_t{0});
  std::size_t index = 0;
  for (std::size_t i = 0; i < k; ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      if (h[i][j] != 0) { y[index++] = static_cast<std::uint8_t>(j); }
    }
    y[omega + i] = static_cast<std::uint8_t>(index);
  }
}

/// Algorithm 21, HintBitUnpack. It refuses all that HintBitPack cannot write. Otherwise anyone could turn a signature
/// into another of the same message.
bool hint_bit_unpack(Vector<k>& h, ByteView y) {
  std::size_t index = 0;
  for (std::size_t i = 0; i < k; ++i) {
    const std::size_t end = y[omega + i];
    if (end < index || end > omega) { return false; }
    h[i].fill(0);
    for (const std::size_t first = index; index < end; ++index) {
      if (index > first && y[index - 1] >= y[index]) { return false; }
      h[i][y[index]] = 1;
    }
  }
  for (; index < omega; ++index) {
    if (y[index] != 0) { return false; }
  }
  return true;
}

}  // namespace

void bit_unpack_gamma1(Poly& w, ByteView v) {
  simple_bit_unpack<z_bits>(w, v);
  for (Zq& x : w) { x = subtract(gamma1, x); }
}

void pk_encode(Bytes pk, ByteView rho, const Vector<k>& t1) {
  std::ranges::copy(rho, pk.begin());
  for (std::size_t i = 0; i < k; ++i) {
    simple_bit_pack<t1_bits>(packed_entry<t1_bits>(pk.subspan(rho_bytes), i), t1[i]);
  }
}

void pk_decode_t1(Poly& t1_i, ByteView pk, std::size_t i) {
  simple_bit_unpack<t1_bits>(t1_i, packed_entry<t1_bits>(pk.subspan(rho_bytes), i));
}

void sig_encode(Bytes sigma, const Signature& signature) {
  std::ranges::copy(signature.c_tilde, sigma.begin());
  for (std::size_t i = 0; i < l; ++i) {
    bit_pack_gamma1(packed_entry<z_bits>(sigma.subspan(c_tilde_bytes), i), signature.z[i]);
  }
  hint_bit_pack(sigma.last(hint_bytes), signature.h);
}

bool sig_decode(Signature& signature, ByteView sigma) {
  std::ranges::copy(sigma.first(c_tilde_bytes), signature.c_tilde.begin());
  for (std::size_t i = 0; i < l; ++i) {
    bit_unpack_gamma1(signature.z[i], packed_entry<z_bits>(sigma.subspan(c_tilde_bytes), i));
  }
  return hint_bit_unpack(signature.h, sigma.last(hint_bytes));
}

void w1_encode(Bytes w1_tilde, const Vector<k>& w1) {
  for (std::size_t i = 0; i < k; ++i) { simple_bit_pack<w1_bits>(packed_entry<w1_bits>(w1_tilde, i), w1[i]); }
}

}  // namespace mdpc::internal::mldsa
