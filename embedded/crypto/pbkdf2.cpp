#include "embedded/crypto/pbkdf2.hpp"

#include "core/base/secret.hpp"
#include "embedded/crypto/sha2.hpp"

namespace mdpc::internal::board {
namespace {

/// One of HMAC's two hashes (RFC 2104): SHA-256 of a block that holds the masked key, and then of a message.
class KeyedHash {
 public:
  KeyedHash(ByteView key, std::uint8_t mask) {
    std::ranges::copy(key, first_block_.expose().begin());
    for (std::uint8_t& byte : first_block_.expose()) { byte ^= mask; }
    for (std::size_t i = 0; i < block_words; ++i) {
      schedule_[i] = read_big_endian<std::uint32_t>(first_block_.expose().subspan(4 * i));
    }
    sha256_compress(after_first_block_, schedule_);

    // The second block is always a digest and its padding: a one, zeros, and the length in bits.
    std::ranges::fill(schedule_, 0U);
    schedule_[block_words / 2] = 0x8000'0000;
    schedule_[block_words - 1] = 8 * (4 * block_words + pbkdf2_bytes);
  }
  KeyedHash(const KeyedHash&) = delete;
  KeyedHash& operator=(const KeyedHash&) = delete;
  ~KeyedHash() {
    wipe_object(after_first_block_);
    wipe_object(schedule_);
  }

  /// The hash of a message of any length, in two parts.
  void hash(Sha256State& digest, ByteView start, ByteView end) const {
    Secret<pbkdf2_bytes> bytes;
    sha256(bytes.expose(), {first_block_.expose(), start, end});
    for (std::size_t i = 0; i < digest.size(); ++i) {
      digest[i] = read_big_endian<std::uint32_t>(bytes.expose().subspan(4 * i));
    }
  }

  /// Replaces a digest with its hash, in one compression.
  void rehash(Sha256State& digest) {
    std::ranges::copy(digest, schedule_.begin());
    digest = after_first_block_;
    sha256_compress(digest, schedule_);
  }

 private:
  static constexpr std::size_t block_words = 16;

  Secret<4 * block_words> first_block_;
  Sha256State after_first_block_ = sha256_initial_state();
  Sha256Schedule schedule_{};
};

}  // namespace

void pbkdf2_sha256(Bytes key, ByteView password, ByteView salt, std::uint32_t iterations) {
  require_size(key, pbkdf2_bytes);
  if (password.size() > max_pbkdf2_password_bytes || iterations == 0) { __builtin_trap(); }
  KeyedHash inner{password, 0x36};
  KeyedHash outer{password, 0x5C};

  // U_1 = HMAC(P, S ‖ INT(1)), U_j = HMAC(P, U_(j-1)), and T is their sum.
  Sha256State u{};
  inner.hash(u, salt, big_endian<4>(1));
  outer.rehash(u);
  Sha256State t = u;
  for (std::uint32_t j = 1; j < iterations; ++j) {
    inner.rehash(u);
    outer.rehash(u);
    for (std::size_t i = 0; i < t.size(); ++i) { t[i] ^= u[i]; }
  }

  for (std::size_t i = 0; i < key.size(); ++i) { key[i] = static_cast<std::uint8_t>(t[i / 4] >> (8 * (3 - i % 4))); }
  wipe_object(u);
  wipe_object(t);
}

}  // namespace mdpc::internal::board
