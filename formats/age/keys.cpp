#include "formats/age/keys.hpp"

#include "formats/age/bech32.hpp"
#include "formats/check.hpp"

namespace mdpc::internal::age {
namespace {

constexpr std::string_view recipient_prefix = "age1mdpc";
constexpr std::string_view identity_prefix = "AGE-PLUGIN-MDPC-";

/// It stands where a key has its version, which is never zero.
constexpr std::uint8_t pointer_tag = 0;

/// Only the length tells a secret key from a locked one: u8(version) ‖ u16(id) ‖ fingerprint ‖ seed ‖ check.
constexpr std::size_t unlocked_key_bytes = 3 + sizeof(Fingerprint) + seed_bytes + check_bytes;

}  // namespace

void require_suite(std::uint16_t suite_id) {
  if (suite_id == signing_suite.id) { throw wrong_purpose(signing_suite); }
  if (std::ranges::count(suite_ids, suite_id) != 0) { return; }
  throw Error{
      Reason::suite_not_for_age,
      fmt::format("a key of {} is not used with age, because a sender who sees whether files open might recover it",
                  suite_name(suite_id))};
}

SecretBytes encode_recipient(const PublicKey& key) {
  require_suite(key.suite->id);
  return bech32::encode(recipient_prefix, key.encode());
}

PublicKey decode_recipient(ByteView text) {
  PublicKey key = PublicKey::decode(bech32::decode(recipient_prefix, text));
  require_suite(key.suite->id);
  return key;
}

SecretBytes encode_identity(const NamedKey& key) {
  const DeadStackWiper wiper;
  SecretBytes data;
  if (const auto* fingerprint = std::get_if<Fingerprint>(&key)) {
    data.push_back(pointer_tag);
    append(data, *fingerprint);
  } else if (const auto* held = std::get_if<StoredKey>(&key)) {
    require_suite(suite_of(*held).id);
    std::visit([&](const auto& stored) { append(data, stored.encode()); }, *held);
  }
  return bech32::encode(identity_prefix, data);
}

NamedKey decode_identity(ByteView text) {
  const DeadStackWiper wiper;
  SecretBytes data = bech32::decode(identity_prefix, text);
  if (data.empty()) { return AnyKey{}; }
  if (data.size() != unlocked_key_bytes) { declassify_bytes(data, "only a key that is not locked is secret"); }

  if (declassify(data[0], "a key's version is public") == pointer_tag) {
    Fingerprint fingerprint{};
    if (data.size() != 1 + fingerprint.size()) {
      throw Error{Reason::damaged_key, "its fingerprint has the wrong length"};
    }
    std::ranges::copy(ByteView{data}.subspan(1), fingerprint.begin());
    return fingerprint;
  }
  StoredKey key = data.size() == unlocked_key_bytes ? StoredKey{SecretKey::decode(data)} : LockedKey::decode(data);
  require_suite(suite_of(key).id);
  return key;
}

}  // namespace mdpc::internal::age
