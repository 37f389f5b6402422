// One operation to be measured. tests/m4 runs each both on an emulated Cortex-M4 and on the host, and compares them.
#pragma once

#include "core/kem/suite.hpp"

namespace mdpc::internal::estimate {

enum class Operation : std::uint8_t {
  keygen,       ///< public_key <- seed
  encapsulate,  ///< encapsulation, key <- public_key, coins
  decapsulate,  ///< key <- seed, fingerprint, encapsulation
  decode,       ///< key <- a digest of the decoder's result, right or wrong, for seed and encapsulation
  kernels,      ///< key <- a digest of what the kernels make of operands that follow from the seed
  support,      ///< key <- a digest of the counters and the product for an element from the seed, and for the coins[0]
                ///< positions in public_key, of four bytes each
  aes_encrypt,  ///< key <- its four blocks, encrypted by SoftAes under the first bytes of the seed
  aes_decrypt,  ///< The inverse.
  seal,  ///< encapsulation <- a segment that holds the coins, under the first bytes of the key. The seed starts its IV.
  open,  ///< encapsulation <- what opening that segment leaves
  frame,   ///< key <- the coins, by way of a frame
  sign,    ///< public_key, encapsulation <- an ML-DSA key from the seed, and its signature of the key. The coins start
           ///< rnd.
  verify,  ///< succeeded <- whether encapsulation is public_key's signature of the key
  pin_hash,        ///< key <- PBKDF2 of the coins, salted with the seed, in `parameter` iterations
  leak_by_branch,  ///< These three let the seed's first byte steer something. A check of traces must notice.
  leak_by_address,
  leak_by_division,
};

/// Inputs and outputs. The layout is the same on both processors.
struct Job {
  /// Room for a public key or an s' of any suite.
  static constexpr std::size_t max_bytes = 5200;

  Operation operation;
  bool succeeded;
  std::uint16_t parameter;  ///< A suite's id, r for the kernels, or the length of an AES key or of k.
  std::array<std::uint8_t, seed_bytes> seed;
  std::array<std::uint8_t, coins_bytes> coins;
  Fingerprint fingerprint;
  std::array<std::uint8_t, 64> key;
  std::array<std::uint8_t, max_bytes> public_key;
  std::array<std::uint8_t, max_bytes> encapsulation;

  bool operator==(const Job&) const = default;
};

/// Returns how many bytes of `scratch` it asked for, and leaves those zero.
std::size_t run(const Kernels& kernels, Job& job, Bytes scratch);

}  // namespace mdpc::internal::estimate
