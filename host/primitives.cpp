// The host's platform: OpenSSL for hashes and AES, libsodium for HMAC, X25519, Ed25519 and randomness.
#include "host/primitives.hpp"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <sodium.h>

#include <cstdlib>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>

#include "core/base/classify.hpp"
#include "core/base/secret.hpp"
#include "host/edwards_map.hpp"
#include "host/sha2.hpp"

namespace mdpc::internal::platform {
namespace {

/// Owns an OpenSSL object. OpenSSL wipes keys and hash states when it frees them.
template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void require(bool succeeded, const char* what) {
  if (!succeeded) { throw std::runtime_error{std::string{"OpenSSL cannot compute "} + what}; }
}

/// While one lives, OpenSSL hears of this thread's failed allocations, and the process goes on. That is safe in a hash
/// whose algorithm has been fetched. An edit is signed when its text exists nowhere else, and must survive that.
class FailuresSurvived {
 public:
  FailuresSurvived() { is_in_force = true; }
  FailuresSurvived(const FailuresSurvived&) = delete;
  FailuresSurvived& operator=(const FailuresSurvived&) = delete;
  ~FailuresSurvived() { is_in_force = false; }

  static inline thread_local bool is_in_force = false;
};

/// OpenSSL would free its tables in `exit`, while a program may still call us: from a handler, or on another thread.
void start_openssl() { OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr); }

/// Looking an algorithm up costs more than hashing a key, so it is done once, and the result is never freed.
const EVP_MD* keccak_algorithm(Hash function) {
  const auto fetch = [](const char* name) {
    start_openssl();
    const EVP_MD* const found = EVP_MD_fetch(nullptr, name, nullptr);
    require(found != nullptr, name);
    return found;
  };
  static const std::array algorithms{fetch("SHA3-384"), fetch("SHAKE256"), fetch("SHAKE128")};
  return algorithms.at(static_cast<std::size_t>(function) - static_cast<std::size_t>(Hash::sha3_384));
}

const char* cbc_name(ByteView key) { return key.size() == 16 ? "AES-128-CBC" : "AES-256-CBC"; }

enum class Direction : std::uint8_t { decrypt = 0, encrypt = 1 };

void aes_cbc(Direction direction, ByteView key, Bytes blocks, ByteView iv) {
  start_openssl();
  const Owned<EVP_CIPHER> cipher{EVP_CIPHER_fetch(nullptr, cbc_name(key), nullptr), EVP_CIPHER_free};
  const Owned<EVP_CIPHER_CTX> state{EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free};
  int written = 0;
  require(
      cipher && state &&
          EVP_CipherInit_ex2(state.get(), cipher.get(), key.data(), iv.data(), static_cast<int>(direction), nullptr) ==
              1 &&
          EVP_CIPHER_CTX_set_padding(state.get(), 0) == 1 &&
          EVP_CipherUpdate(state.get(), blocks.data(), &written, blocks.data(), static_cast<int>(blocks.size())) == 1,
      cbc_name(key));
}

void keccak(Hash function, Bytes digest, Parts message) {
  const EVP_MD* const fetched = keccak_algorithm(function);
  const FailuresSurvived survived;
  const Owned<EVP_MD_CTX> state{EVP_MD_CTX_new(), EVP_MD_CTX_free};
  if (!state || EVP_DigestInit_ex2(state.get(), fetched, nullptr) != 1) { throw std::bad_alloc{}; }
  for (const ByteView part : message) {
    require(EVP_DigestUpdate(state.get(), part.data(), part.size()) == 1, "a hash");
  }
  if (function == Hash::shake128 || function == Hash::shake256) {
    require(EVP_DigestFinalXOF(state.get(), digest.data(), digest.size()) == 1, "a hash");
    return;
  }
  Secret<EVP_MAX_MD_SIZE> whole;
  require(EVP_DigestFinal_ex(state.get(), whole.expose().data(), nullptr) == 1, "a hash");
  std::ranges::copy(whole.expose().first(digest.size()), digest.begin());
}

}  // namespace

void hash(Hash function, Bytes digest, Parts message) {
  switch (function) {
    case Hash::sha256: return sha256(digest, message);
    case Hash::sha512: return sha512(digest, message);
    default: return keccak(function, digest, message);
  }
}

void aes_cbc_encrypt(ByteView key, Bytes blocks, ByteView iv) { aes_cbc(Direction::encrypt, key, blocks, iv); }

void aes_cbc_decrypt(ByteView key, Bytes blocks, ByteView iv) { aes_cbc(Direction::decrypt, key, blocks, iv); }

void aes_cmac(ByteView key, Bytes tag, Parts message) {
  start_openssl();
  const Owned<EVP_MAC> function{EVP_MAC_fetch(nullptr, "CMAC", nullptr), EVP_MAC_free};
  require(function != nullptr, "CMAC");
  const Owned<EVP_MAC_CTX> state{EVP_MAC_CTX_new(function.get()), EVP_MAC_CTX_free};
  std::string cipher = cbc_name(key);
  const std::array parameters{OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_CIPHER, cipher.data(), 0),
                              OSSL_PARAM_construct_end()};
  require(state && EVP_MAC_init(state.get(), key.data(), key.size(), parameters.data()) == 1, "CMAC");
  for (const ByteView part : message) { require(EVP_MAC_update(state.get(), part.data(), part.size()) == 1, "CMAC"); }
  Secret<aes_block_bytes> whole;
  std::size_t written = 0;
  require(EVP_MAC_final(state.get(), whole.expose().data(), &written, whole.expose().size()) == 1, "CMAC");
  std::ranges::copy(whole.expose().first(tag.size()), tag.begin());
}

void hmac_sha512(ByteView key, Bytes tag, Parts message) {
  crypto_auth_hmacsha512_state state;
  crypto_auth_hmacsha512_init(&state, key.data(), key.size());
  for (const ByteView part : message) { crypto_auth_hmacsha512_update(&state, part.data(), part.size()); }
  Secret<crypto_auth_hmacsha512_BYTES> whole;
  crypto_auth_hmacsha512_final(&state, whole.expose().data());
  wipe_object(state);
  std::ranges::copy(whole.expose().first(tag.size()), tag.begin());
}

AesDecryptor::AesDecryptor(ByteView key) : state_{EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free} {
  const char* const name = key.size() == 16 ? "AES-128-ECB" : "AES-256-ECB";
  const Owned<EVP_CIPHER> cipher{EVP_CIPHER_fetch(nullptr, name, nullptr), EVP_CIPHER_free};
  require(cipher && state_ && EVP_DecryptInit_ex2(state_.get(), cipher.get(), key.data(), nullptr, nullptr) == 1 &&
              EVP_CIPHER_CTX_set_padding(state_.get(), 0) == 1,
          name);
}

void AesDecryptor::decrypt(Bytes blocks) {
  int written = 0;
  require(EVP_DecryptUpdate(state_.get(), blocks.data(), &written, blocks.data(), static_cast<int>(blocks.size())) == 1,
          "AES");
}

void start_openssl_leanly(void (*out_of_memory)()) {
  static const auto give_up = out_of_memory;
  static constexpr auto resize = [](void* old, std::size_t bytes, const char* /*file*/, int /*line*/) {
    void* const memory = std::realloc(old, bytes);
    if (memory == nullptr && bytes != 0 && !FailuresSurvived::is_in_force) { give_up(); }
    return memory;
  };
  CRYPTO_set_mem_functions(
      [](std::size_t bytes, const char* file, int line) { return resize(nullptr, bytes, file, line); }, resize,
      [](void* memory, const char* /*file*/, int /*line*/) { std::free(memory); });

  constexpr std::uint64_t options = OPENSSL_INIT_NO_ADD_ALL_CIPHERS | OPENSSL_INIT_NO_ADD_ALL_DIGESTS |
                                    OPENSSL_INIT_NO_LOAD_CRYPTO_STRINGS | OPENSSL_INIT_NO_ATEXIT |
                                    MDPC_STATIC * OPENSSL_INIT_NO_LOAD_CONFIG;
  require(OPENSSL_init_crypto(options, nullptr) == 1, "anything");
}

void prepare_hashes() { keccak_algorithm(Hash::shake256); }

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) { throw std::runtime_error{"libsodium cannot start"}; }
}

void x25519_public_key(Bytes public_key, ByteView secret_key) {
  start_sodium();
#ifdef __SIZEOF_INT128__
  Secret<x25519_bytes> clamped;  // RFC 7748, section 5.
  const Bytes scalar = clamped.expose();
  std::ranges::copy(secret_key, scalar.begin());
  scalar.front() &= 0xF8;
  scalar.back() = static_cast<std::uint8_t>((scalar.back() & 0x7F) | 0x40);
  // It fails only for a multiple of the group's order, which no clamped scalar is.
  Secret<x25519_bytes> point;
  crypto_scalarmult_ed25519_base_noclamp(point.expose().data(), scalar.data());
  montgomery_u(public_key, point.expose());
#else
  crypto_scalarmult_curve25519_base(public_key.data(), secret_key.data());
#endif
}

bool x25519(Bytes result, ByteView secret_key, ByteView public_key) {
  start_sodium();
  return declassify(crypto_scalarmult_curve25519(result.data(), secret_key.data(), public_key.data()),
                    "only a public key of small order gives zero") == 0;
}

void ed25519::generate(SecretKey& secret_key, Bytes public_key, ByteView seed) {
  start_sodium();
  crypto_sign_ed25519_seed_keypair(public_key.data(), secret_key.data(), seed.data());
}

void ed25519::sign(Bytes signature, const SecretKey& key, ByteView message) {
  start_sodium();
  crypto_sign_ed25519_detached(signature.data(), nullptr, message.data(), message.size(), key.data());
}

bool ed25519::verify(ByteView public_key, ByteView message, ByteView signature) {
  start_sodium();
  return crypto_sign_ed25519_verify_detached(signature.data(), message.data(), message.size(), public_key.data()) == 0;
}

void random_bytes(Bytes out) {
  start_sodium();
  randombytes_buf(out.data(), out.size());
}

void random_secret(Bytes out) {
  random_bytes(out);
  classify(out);
}

}  // namespace mdpc::internal::platform
