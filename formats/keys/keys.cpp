#include "formats/keys/keys.hpp"

#include <sodium.h>

#include "core/base/base64.hpp"
#include "formats/check.hpp"
#include "formats/message/message.hpp"
#include "host/primitives.hpp"

namespace mdpc::internal {
namespace {

constexpr std::size_t prefix_bytes = 3;  // u8(version) ‖ u16(id)
constexpr std::size_t fingerprint_bytes = std::tuple_size_v<Fingerprint>;

[[noreturn]] void refuse_key(const std::string& cause, Reason reason = Reason::damaged_key) {
  throw Error{reason, cause};
}

template <typename Vector>
Vector encode_key(const KeySuite& suite, platform::Parts fields) {
  Vector out;
  append(out, big_endian<1>(format_version));
  append(out, big_endian<2>(suite.id));
  for (const ByteView field : fields) { append(out, field); }
  append(out, check_of(out));
  return out;
}

/// What every key has, and the bytes between its suite id and its check.
struct Envelope {
  const KeySuite* suite;
  ByteView body;

  void require_length(std::size_t bytes) const {
    if (body.size() != bytes) {
      refuse_key(fmt::format("the key has the wrong length for its label and for {}", suite->name));
    }
  }

  Fingerprint fingerprint() const {
    Fingerprint stored{};
    std::ranges::copy(body.first(stored.size()), stored.begin());
    return declassify(stored, "a fingerprint is public");
  }
};

Envelope open_envelope(ByteView encoded) {
  if (encoded.size() < prefix_bytes + check_bytes || !ends_with_its_check(encoded)) {
    refuse_key("the key is damaged: a character was changed, lost or added; copy it again from the original");
  }
  const std::uint8_t version = declassify(encoded[0], "a key's version is public");
  if (version != format_version) {
    refuse_key(fmt::format("the key has format version {}, and this mdpc reads version 1; upgrade mdpc", version),
               Reason::needs_later_release);
  }
  const auto id = declassify(read_big_endian<std::uint16_t>(encoded.subspan(1)), "a key's suite is public");
  const KeySuite* suite = find_key_suite(id);
  if (suite == nullptr) {
    refuse_key("the key is for " + suite_name(id) + "; a later mdpc may know it", Reason::needs_later_release);
  }
  return {suite, encoded.subspan(prefix_bytes, encoded.size() - prefix_bytes - check_bytes)};
}

std::size_t public_key_bytes_of(const KeySuite& suite) {
  return purpose_of(suite) == Purpose::signing ? public_signing_key_bytes
                                               : for_encryption(suite).kem.sizes().public_key;
}

/// Nothing if the seed is no key.
std::optional<PublicKey> public_key_of(const Kernels& kernels, const KeySuite& suite, ByteView seed) {
  PublicKey key{&suite, PublicBytes(public_key_bytes_of(suite))};
  if (purpose_of(suite) == Purpose::signing) {
    std::ranges::copy(LocalSigner{kernels, seed}.public_key(), key.bytes.begin());
    return key;
  }
  const Suite& kem = for_encryption(suite);
  if (!kem.derive_public_key(SuiteScratch{kernels, kem}.workspace(), key.bytes, seed)) { return std::nullopt; }
  return key;
}

[[noreturn]] void refuse_seed() { refuse_key("the secret key is malformed: its fingerprint is not that of its seed"); }

constexpr std::string_view fingerprint_prefix = "SHA256:";

}  // namespace

std::string fingerprint_text(const Fingerprint& fingerprint) {
  std::array<std::uint8_t, base64::padded_length(fingerprint_bytes)> digits{};
  base64::encode(digits, fingerprint);
  return fmt::format("{}{}", fingerprint_prefix, text_of(digits).substr(0, digits.size() - 1));
}

std::optional<Fingerprint> fingerprint_in(std::string_view text) {
  text = text.substr(0, text.find_first_of("\"("));
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  if (!text.starts_with(fingerprint_prefix)) { return std::nullopt; }
  text.remove_prefix(fingerprint_prefix.size());
  Fingerprint fingerprint{};
  std::size_t bytes = 0;
  const int failed = sodium_base642bin(fingerprint.data(), fingerprint.size(), text.data(), text.size(), "= \t\r\n",
                                       &bytes, nullptr, sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
  return failed == 0 && bytes == fingerprint.size() ? std::optional{fingerprint} : std::nullopt;
}

Error wrong_purpose(const KeySuite& suite) {
  if (purpose_of(suite) == Purpose::signing) {
    return {Reason::signing_not_encryption_key,
            "this is a signing key, and an encryption key is needed here: a signing key cannot encrypt or decrypt"};
  }
  return {Reason::encryption_not_signing_key, "this is an encryption key, and a signing key is needed here"};
}

const Suite& for_encryption(const KeySuite& suite) {
  const Suite* const found = find_suite(suite.id);
  if (found == nullptr) { throw wrong_purpose(suite); }
  return *found;
}

bool is_public_key_of(const KeySuite& suite, ByteView bytes) {
  return purpose_of(suite) == Purpose::signing ? bytes.size() == public_signing_key_bytes
                                               : for_encryption(suite).is_public_key(bytes);
}

PublicKey PublicKey::decode(ByteView encoded) {
  const Envelope envelope = open_envelope(encoded);
  envelope.require_length(public_key_bytes_of(*envelope.suite));
  if (!is_public_key_of(*envelope.suite, envelope.body)) {
    refuse_key("the public key is malformed: a spare bit is set");
  }
  return {envelope.suite, {envelope.body.begin(), envelope.body.end()}};
}

PublicBytes PublicKey::encode() const { return encode_key<PublicBytes>(*suite, {bytes}); }

SecretKey SecretKey::decode(ByteView encoded) {
  const Envelope envelope = open_envelope(encoded);
  envelope.require_length(fingerprint_bytes + seed_bytes);
  const ByteView seed = envelope.body.last(seed_bytes);
  SecretKey key{envelope.suite, envelope.fingerprint(), {seed.begin(), seed.end()}};
  classify(key.seed);
  return key;
}

SecretBytes SecretKey::encode() const { return encode_key<SecretBytes>(*suite, {fingerprint, seed}); }

PublicKey SecretKey::public_key(const Kernels& kernels) const {
  std::optional<PublicKey> key = public_key_of(kernels, *suite, seed);
  if (!key || key->fingerprint() != fingerprint) { refuse_seed(); }
  key->name = name;
  return std::move(*key);
}

std::unique_ptr<Signer> SecretKey::signer(const Kernels& kernels) const {
  if (purpose_of(*suite) != Purpose::signing) { throw wrong_purpose(*suite); }
  auto signer = std::make_unique<LocalSigner>(kernels, seed);
  if (suite->fingerprint(signer->public_key()) != fingerprint) { refuse_seed(); }
  return signer;
}

LockedKey LockedKey::decode(ByteView encoded) {
  const Envelope envelope = open_envelope(encoded);
  envelope.require_length(fingerprint_bytes + Passphrase::encapsulation_bytes + sealed_bytes(seed_bytes));
  const ByteView message = envelope.body.subspan(fingerprint_bytes);
  if (!Passphrase::is_encapsulation(message.first(Passphrase::encapsulation_bytes))) {
    refuse_key("the key's passphrase costs are past the limits of 1 to 10 passes and 8 KiB to 1 GiB",
               Reason::past_limit);
  }
  return {envelope.suite, envelope.fingerprint(), {message.begin(), message.end()}};
}

PublicBytes LockedKey::encode() const { return encode_key<PublicBytes>(*suite, {fingerprint, message}); }

LockedKey LockedKey::lock(const SecretKey& key, Passphrase& passphrase) {
  return {key.suite, key.fingerprint, seal_short_message(passphrase, Context::locked_key, key.seed), key.name};
}

std::optional<SecretKey> LockedKey::try_unlock(Passphrase& passphrase) const {
  std::optional<OpenedStart> opened = passphrase.open_start(Context::locked_key, message);
  if (!opened) { return std::nullopt; }
  if (opened->piece.size() != seed_bytes) { refuse_key("the locked key is malformed: it holds no 32-byte seed"); }
  return SecretKey{suite, fingerprint, std::move(opened->piece), name};
}

SecretKey LockedKey::unlock(Passphrase& passphrase) const {
  std::optional<SecretKey> key = try_unlock(passphrase);
  if (!key) { throw wrong_passphrase(); }
  return std::move(*key);
}

KeyPair KeyPair::generate(const Kernels& kernels, const KeySuite& suite) {
  SecretBytes seed(seed_bytes);
  while (true) {
    platform::random_secret(seed);
    if (std::optional<PublicKey> key = public_key_of(kernels, suite, seed)) {
      return {{&suite, key->fingerprint(), std::move(seed)}, std::move(*key)};
    }
  }
}

}  // namespace mdpc::internal
