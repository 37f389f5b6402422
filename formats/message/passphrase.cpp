#include "formats/message/passphrase.hpp"

#include <sodium.h>
#include <utf8proc.h>

#include "formats/message/local_key.hpp"
#include "host/error.hpp"
#include "host/primitives.hpp"

namespace mdpc::internal {
namespace {

constexpr std::size_t salt_bytes = 16;

/// A folder that is brought up to date each night gains one s' a night. These take 1 MiB of locked memory.
constexpr std::size_t most_remembered = 4096;

PassphraseCost cost_in(ByteView encapsulation) {
  return {read_big_endian<std::uint32_t>(encapsulation.subspan(salt_bytes)),
          read_big_endian<std::uint32_t>(encapsulation.subspan(salt_bytes + 4))};
}

/// Appends the NFC of valid UTF-8. utf8proc_map would leave copies on the heap, so its two steps are taken here, in a
/// buffer that is wiped.
bool append_nfc(SecretBytes& out, ByteView text) {
  const auto nfc = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  const auto length = static_cast<utf8proc_ssize_t>(text.size());
  const utf8proc_ssize_t count = utf8proc_decompose(text.data(), length, nullptr, 0, nfc);
  if (count < 0) { return false; }
  std::vector<utf8proc_int32_t, LockedAllocator<utf8proc_int32_t>> points(static_cast<std::size_t>(count) + 1);
  utf8proc_decompose(text.data(), length, points.data(), count, nfc);
  const auto bytes = static_cast<std::size_t>(utf8proc_reencode(points.data(), count, nfc));
  append(out, storage_of(std::span{points}).first(bytes));
  return true;
}

SecretBytes normalised(ByteView text) {
  const DeadStackWiper wiper;
  SecretBytes unchanged{text.begin(), text.end()};
  Word high_bits = 0;
  for (const std::uint8_t byte : text) { high_bits |= byte & 0x80U; }
  if (Mask::if_zero(high_bits).declassify("a known leak, see docs/security.md: Unicode needs tables")) {
    return unchanged;
  }

  // utf8proc 2.8 swallows U+11A7 after a Hangul syllable, and k must not depend on a library's version. That character
  // combines with nothing before it, so the text can be cut there.
  SecretBytes result;
  while (!text.empty()) {
    const ByteView run = text.first(std::min(text_of(text).find("\xE1\x86\xA7", 1), text.size()));
    if (!append_nfc(result, run)) { return unchanged; }
    text = text.subspan(run.size());
  }
  return result;
}

}  // namespace

bool Passphrase::is_encapsulation(ByteView bytes) {
  if (bytes.size() != encapsulation_bytes) { return false; }
  const PassphraseCost cost = cost_in(bytes);
  return cost.passes >= 1 && cost.passes <= 10 && cost.kibibytes >= 8 && cost.kibibytes <= 1'048'576;
}

Passphrase::Passphrase(const Kernels& kernels, ByteView text, PassphraseCost cost)
    : kernels_{kernels}, text_{normalised(text)}, cost_{cost} {}

std::unique_ptr<Passphrase> Passphrase::copy() const {
  auto other = std::make_unique<Passphrase>(kernels_, ByteView{}, cost_);
  other->text_ = text_;
  return other;
}

PublicBytes Passphrase::fresh_encapsulation() const {
  if (text_.empty()) { throw Error{Reason::empty_passphrase, "the passphrase is empty"}; }
  PublicBytes encapsulation(salt_bytes);
  platform::random_bytes(encapsulation);
  append(encapsulation, big_endian<4>(cost_.passes));
  append(encapsulation, big_endian<4>(cost_.kibibytes));
  return encapsulation;
}

void Passphrase::share_encapsulation() {
  if (!shared_.empty()) { return; }
  PublicBytes encapsulation = fresh_encapsulation();
  remembered_.emplace(text_of(encapsulation), stretch(encapsulation));
  shared_ = std::move(encapsulation);
}

std::unique_ptr<MessageKey> Passphrase::encapsulate(Context context, PublicBytes& out) {
  const PublicBytes encapsulation = shared_.empty() ? fresh_encapsulation() : shared_;
  append(out, encapsulation);
  return decapsulate(context, encapsulation);
}

std::unique_ptr<MessageKey> Passphrase::decapsulate(Context /*context*/, ByteView encapsulation) {
  std::string name{text_of(encapsulation)};
  const DeadStackWiper wiper;
  const auto known = remembered_.find(name);
  SecretBytes k = known != remembered_.end() ? known->second : stretch(encapsulation);
  auto key = std::make_unique<LocalKey>(kernels_, max_key_bytes);
  std::ranges::copy(k, key->bytes().begin());
  if (remembers_ && known == remembered_.end() && remembered_.size() < most_remembered) {
    remembered_.emplace(std::move(name), std::move(k));
  }
  return key;
}

SecretBytes Passphrase::stretch(ByteView encapsulation) const {
  if (!is_encapsulation(encapsulation)) {
    throw Error{Reason::past_limit, "the passphrase's costs are past the limits"};
  }
  const PassphraseCost cost = cost_in(encapsulation);
  std::array<std::uint8_t, crypto_pwhash_argon2id_SALTBYTES> salt{};
  platform::hash(platform::Hash::sha256, salt, {bytes_of("mdpc/v1/passphrase"), encapsulation.first(salt_bytes)});

  const DeadStackWiper wiper;
  SecretBytes k(max_key_bytes);
  const char* const text = text_.empty() ? "" : text_of(text_).data();
  if (crypto_pwhash_argon2id(k.data(), k.size(), text, text_.size(), salt.data(), cost.passes,
                             std::size_t{cost.kibibytes} * 1024, crypto_pwhash_argon2id_ALG_ARGON2ID13) != 0) {
    throw Error{Reason::out_of_memory,
                fmt::format("not enough memory: the passphrase takes {} MiB", cost.kibibytes / 1024)};
  }
  classify(Bytes{k});
  return k;
}

}  // namespace mdpc::internal
