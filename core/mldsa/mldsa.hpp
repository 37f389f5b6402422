// ML-DSA-65, the signature scheme of FIPS 204, "Module-Lattice-Based Digital Signature Standard".
//
// Keys are held expanded, so that many signatures pay for ExpandA and the keys' NTTs once. Threads may share a key that
// none of them changes. A seed, key, `rnd` or signature of the wrong size is the caller's bug, and stops the program.
// The standard would have verification return false for those, so a caller must check lengths that come from outside.
#pragma once

#include "core/base/workspace.hpp"
#include "core/mldsa/polynomial.hpp"

namespace mdpc::internal::mldsa {

/// pk as verification uses it: trivially copyable, no pointers.
struct PublicKey {
  NttMatrix a_hat;
  NttVector<k> scaled_t1_hat;  ///< NTT(t1 · 2^d)
  std::array<std::uint8_t, tr_bytes> tr;
};

/// sk as signing uses it: trivially copyable, no pointers. Its owner keeps it in locked memory and wipes it.
struct SecretKey {
  NttMatrix a_hat;                          ///< Public.
  std::array<std::uint8_t, tr_bytes> tr;    ///< Public.
  std::array<std::uint8_t, key_bytes> key;  ///< K
  NttVector<l> s1_hat;
  NttVector<k> s2_hat;
  NttVector<k> t0_hat;
};

std::size_t generate_scratch();
std::size_t sign_scratch();
std::size_t verify_scratch();

/// Algorithm 6, ML-DSA.KeyGen_internal. The seed ξ is secret. It wipes the scratch memory that it uses.
void generate(Workspace work, SecretKey& secret_key, Bytes public_key, ByteView seed);

/// The steps of verification that depend on pk alone. Every string of public_key_bytes is a key.
void expand(PublicKey& key, ByteView public_key);

/// Algorithm 2, ML-DSA.Sign, with an empty context. `rnd` is fresh and random, or all zero for the deterministic
/// variant. The key, the message and `rnd` may be secret. It wipes the scratch memory that it uses.
void sign(Workspace work, Bytes signature, const SecretKey& key, ByteView message, ByteView rnd);

/// Algorithm 3, ML-DSA.Verify, with an empty context. The message may be secret. The key and the signature are public.
[[nodiscard]] bool verify(Workspace work, const PublicKey& key, ByteView message, ByteView signature);

}  // namespace mdpc::internal::mldsa
