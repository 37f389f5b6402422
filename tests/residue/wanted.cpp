#include "tests/residue/wanted.hpp"

#include <cstring>

#include "embedded/estimate/decoding.hpp"
#include "formats/file/payload.hpp"
#include "formats/keys/key_identity.hpp"
#include "formats/keys/key_recipient.hpp"
#include "formats/message/local_key.hpp"
#include "host/primitives.hpp"
#include "tests/streams.hpp"

namespace mdpc::internal::test {
namespace {

std::uint64_t piece_at(ByteView bytes, std::size_t at) {
  std::uint64_t piece = 0;
  std::memcpy(&piece, &bytes[at], sizeof piece);
  return piece;
}

}  // namespace

StoredKey stored_in(const Kernels& kernels, ByteView text) {
  MemorySource source{text};
  return std::move(read_secret_keys(kernels, source).keys.front());  // A copy would pass through the registers.
}

SecretKey key_in(const Kernels& kernels, ByteView text) { return std::get<SecretKey>(stored_in(kernels, text)); }

SecretBytes secret_from(std::string_view label, ByteView source, std::size_t bytes) {
  const DeadStackWiper wiper;
  SecretBytes text(bytes);
  platform::hash(platform::Hash::shake256, Bytes{text}.first(32), {bytes_of(label), source});
  for (std::size_t i = 32; i < bytes; ++i) { text[i] = text[i - 32]; }
  return text;
}

Wanted::Wanted(const SecretKey& key) : key_{key}, z_(expanded_seed_bytes) {
  key.suite->expand_seed(available_kernels().back(), z_, key.seed);
  add("seed", key.seed);
  add("z", z_);

  const Niederreiter trapdoor = estimate::trapdoor_of(for_encryption(*key.suite));
  const Ring ring = trapdoor.code.ring;
  SuiteScratch scratch{fastest(), for_encryption(*key.suite)};
  Workspace work = scratch.workspace();
  const ParityCheck h = trapdoor.sample_key(work, ByteView{z_}.first(Niederreiter::seed_bytes));
  const Element block = take_element(work, ring);
  for (std::size_t i = 0; i < h.size(); ++i) {
    add_sparse("sparse h" + std::to_string(i), h[i]);
    densify(fastest(), ring, block, h[i]);
    add_dense("dense h" + std::to_string(i), packed(ring, block));
  }
}

// Eight bytes of either form say too little. These patterns hold four positions, and at least seven.
void Wanted::add_sparse(const std::string& name, SupportView support) {
  std::vector positions(support.begin(), support.end());
  for (std::size_t i = 0; i + 4 <= positions.size(); i += 4) {
    const Bytes four = storage_of(std::span{positions}.subspan(i, 4));
    patterns_[four.front()].emplace_back(name, PublicBytes{four.begin(), four.end()});
  }
}

void Wanted::add_dense(const std::string& name, ByteView element) {
  PublicBytes pattern;
  int positions = 0;
  for (const std::uint8_t byte : element) {
    positions += std::popcount(byte);
    if (positions > 0) { pattern.push_back(byte); }
    if (positions >= 7) {
      patterns_[pattern.front()].emplace_back(name, pattern);
      pattern.clear();
      positions = 0;
    }
  }
}

void Wanted::add_sources_of_k(ByteView encapsulation) {
  const Suite& suite = for_encryption(*key_.suite);
  const Ring ring = estimate::trapdoor_of(suite).code.ring;
  SuiteScratch scratch{fastest(), suite};
  const ErrorVector error = estimate::decoded_error(scratch.workspace(), suite, key_.seed, encapsulation);
  add_dense("the error", packed(ring, error[0]));
  add_dense("the error", packed(ring, error[1]));
  const Bike* const bike = estimate::bike_of(suite);
  if (bike == nullptr) { return; }

  const ByteView ciphertext = encapsulation.first(bike->ciphertext_bytes());
  PublicBytes secret(Bike::message_bytes);
  platform::hash(platform::Hash::sha3_384, secret, {packed(ring, error[0]), packed(ring, error[1])});
  add("L(e0, e1)", secret);
  std::ranges::transform(secret, ciphertext.last(secret.size()), secret.begin(), std::bit_xor<std::uint8_t>{});
  add("m", secret);
  bike->decapsulate(scratch.workspace(), secret, ByteView{z_}.first(Bike::key_seed_bytes), ciphertext);
  add("BIKE's shared secret", secret);
  const ByteView point = encapsulation.subspan(ciphertext.size());
  if (!point.empty() && platform::x25519(secret, ByteView{z_}.last(point.size()), point)) {
    add("X25519's shared secret", secret);
  }
}

void Wanted::add_ciphertext(ByteView ciphertext) {
  KeyIdentity identity{fastest(), key_};
  const auto add_k = [&](ByteView message) {
    const ByteView encapsulation = message.first(for_encryption(*key_.suite).kem.sizes().encapsulation);
    add("k", dynamic_cast<LocalKey&>(*identity.decapsulate(Context::stanza, encapsulation)).bytes());
    add_sources_of_k(encapsulation);
  };
  if (!has_file_magic(ciphertext)) { return add_k(ciphertext); }

  MemorySource source{ciphertext};
  const Header header{source};
  add_k(header.stanzas().front().message);
  const SecretBytes file_key = header.open(keyring_of(identity));
  add("file key", file_key);
  add("payload key", dynamic_cast<LocalKey&>(Payload{fastest(), source, header, file_key}.stream().key).bytes());
}

void Wanted::add(const std::string& name, ByteView secret) {
  // SHA-2 holds what it hashes as big-endian words.
  const PublicBytes backwards{secret.rbegin(), secret.rend()};
  for (std::size_t at = 0; at + 8 <= secret.size(); ++at) {
    pieces_[piece_at(secret, at)] = name;
    pieces_[piece_at(backwards, at)] = name;
    pieces_[std::rotl(piece_at(backwards, at), 32)] = name;
  }
}

std::set<std::string> Wanted::found_in(ByteView memory) const {
  std::set<std::string> found;
  for (std::size_t at = 0; at + 8 <= memory.size(); at += 4) {
    const std::uint64_t piece = piece_at(memory, at);
    if (const auto known = piece != 0 ? pieces_.find(piece) : pieces_.end(); known != pieces_.end()) {
      found.insert(known->second);
    }
  }
  for (std::size_t at = 0; at < memory.size(); ++at) {
    for (const auto& [name, pattern] : patterns_[memory[at]]) {
      if (same(memory.subspan(at, std::min(pattern.size(), memory.size() - at)), pattern)) { found.insert(name); }
    }
  }
  return found;
}

}  // namespace mdpc::internal::test
