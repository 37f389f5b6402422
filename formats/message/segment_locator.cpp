// All that τ covers is whole blocks, so with E for AES under k2, CMAC (NIST SP 800-38B) comes to
//
//   S[0] = E(context ‖ index),   S[j] = E(S[j-1] XOR T[j]),   τ = E(S[n] XOR IV XOR K1),
//
// and whoever has k2 can undo each step. The states S are as secret as k2: they would let anyone forge a tag.
#include "formats/message/segment_locator.hpp"

#include "core/base/mask.hpp"

namespace mdpc::internal {
namespace {

constexpr std::size_t aes_bytes = platform::aes_block_bytes;
using AesBlock = std::array<std::uint8_t, aes_bytes>;

/// τ and the IV.
constexpr std::size_t trailer_blocks = 2;
constexpr std::size_t full_blocks = full_segment_bytes / aes_bytes;

template <typename View>
View block_at(View bytes, std::size_t i) {
  return bytes.subspan(i * aes_bytes, aes_bytes);
}

void xor_block(Bytes target, ByteView source) {
  for (std::size_t i = 0; i < aes_bytes; ++i) { target[i] ^= source[i]; }
}

AesBlock prefix_for(Context context, std::uint64_t index) { return SegmentRun{context, index, 0, {}}.tag_prefix(0); }

/// Whether a block is context ‖ index, for an index below the limit. Any other passes with a chance of 2^-94.
Mask if_prefix(Context context, ByteView block) {
  const AesBlock fixed = prefix_for(context, 0);
  constexpr AesBlock index_bits = big_endian<aes_bytes>(max_segments - 1);
  Word difference = 0;
  for (std::size_t i = 0; i < aes_bytes; ++i) {
    difference |= static_cast<Word>((block[i] ^ fixed.at(i)) & ~index_bits.at(i));
  }
  return Mask::if_zero(difference);
}

bool is_all_padding(ByteView block) {
  Word difference = 0;
  for (std::size_t i = 0; i < aes_bytes; ++i) { difference |= block[i] ^ aes_bytes; }
  return Mask::if_zero(difference).declassify("the exception for salvage: see docs/recovery.md");
}

}  // namespace

SegmentLocator::SegmentLocator(ByteView key, Context context)
    : cipher_key_{key.first(key.size() / 2)},
      tag_key_{key.last(key.size() / 2)},
      context_{context},
      untag_{tag_key_},
      subkey_(aes_bytes),
      scratch_(2 * full_segment_bytes) {
  // The CMAC of a block of zeros is E(K1).
  platform::aes_cmac(tag_key_, subkey_, {AesBlock{}});
  untag_.decrypt(subkey_);
}

/// Every block is taken for τ in turn. One pass forwards gives each S[n], and one step backwards what it should be.
std::optional<std::size_t> SegmentLocator::segment_starting(std::uint64_t index, ByteView bytes) {
  const std::size_t blocks = std::min(bytes.size() / aes_bytes, full_blocks);
  if (blocks <= trailer_blocks) { return std::nullopt; }
  bytes = bytes.first(blocks * aes_bytes);
  const DeadStackWiper wiper;

  const Bytes forwards = Bytes{scratch_}.first(bytes.size());
  std::ranges::copy(prefix_for(context_, index), forwards.begin());
  std::ranges::copy(bytes.first(bytes.size() - aes_bytes), forwards.subspan(aes_bytes).begin());
  platform::aes_cbc_encrypt(tag_key_, forwards, AesBlock{});

  const Bytes backwards = Bytes{scratch_}.last(bytes.size());
  std::ranges::copy(bytes, backwards.begin());
  untag_.decrypt(backwards);

  for (std::size_t n = 1; n + trailer_blocks <= blocks; ++n) {
    const Bytes state = block_at(backwards, n);
    xor_block(state, block_at(bytes, n + 1));
    xor_block(state, subkey_);
    if (Mask::if_same(state, block_at(forwards, n)).declassify("whether a tag is right is public")) {
      return (n + trailer_blocks) * aes_bytes;
    }
  }
  return std::nullopt;
}

/// Walks back from τ, until undoing a step gives context ‖ index.
std::optional<SegmentLocator::Located> SegmentLocator::segment_ending(ByteView bytes) {
  const std::size_t blocks = std::min(bytes.size() / aes_bytes, full_blocks);
  if (blocks <= trailer_blocks) { return std::nullopt; }
  bytes = bytes.last(blocks * aes_bytes);
  const DeadStackWiper wiper;

  const Bytes state = Bytes{scratch_}.first(aes_bytes);
  std::ranges::copy(block_at(bytes, blocks - 2), state.begin());
  untag_.decrypt(state);
  xor_block(state, block_at(bytes, blocks - 1));
  xor_block(state, subkey_);
  untag_.decrypt(state);
  for (std::size_t first = blocks - trailer_blocks; first-- > 0;) {
    xor_block(state, block_at(bytes, first));
    untag_.decrypt(state);
    if (if_prefix(context_, state).declassify("whether a tag is right is public")) {
      return Located{declassify(read_big_endian<std::uint64_t>(state.last(8)), "a segment's index is public"),
                     (blocks - first) * aes_bytes};
    }
  }
  return std::nullopt;
}

std::vector<std::size_t> SegmentLocator::padded_like_full_segments(ByteView bytes) {
  constexpr std::size_t padding_block = full_blocks - trailer_blocks - 1;
  const DeadStackWiper wiper;
  std::vector<std::size_t> starts;
  for (std::size_t offset = 0; offset < aes_bytes && offset + full_segment_bytes <= bytes.size(); ++offset) {
    // Block i of `plain` is the padding of a segment that starts i blocks after this offset.
    const ByteView rest = bytes.subspan(offset);
    const std::size_t count = std::min(rest.size() / aes_bytes - full_blocks + 1, full_blocks);
    const Bytes plain = Bytes{scratch_}.first((count + 1) * aes_bytes);
    std::ranges::copy(rest.subspan(padding_block * aes_bytes, plain.size()), plain.begin());
    platform::aes_cbc_decrypt(cipher_key_, plain, block_at(rest, padding_block - 1));
    for (std::size_t i = 0; i < count; ++i) {
      // τ follows the padding, and does not look like it. So data that is a run of 0x10 counts only once.
      if (is_all_padding(block_at(plain, i)) && !is_all_padding(block_at(plain, i + 1))) {
        starts.push_back(offset + i * aes_bytes);
      }
    }
  }
  return starts;
}

}  // namespace mdpc::internal
