// Recipients make messages, and identities open them. Keys, passphrases and boards are all behind these interfaces.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/kem/kem.hpp"
#include "formats/message/message_key.hpp"

namespace mdpc::internal {

class Recipient {
 public:
  Recipient() = default;
  Recipient(const Recipient&) = delete;
  Recipient& operator=(const Recipient&) = delete;
  virtual ~Recipient() = default;

  virtual std::uint16_t suite_id() const = 0;

  /// Appends a fresh s' to `out`, and returns its k.
  virtual std::unique_ptr<MessageKey> encapsulate(Context context, PublicBytes& out) = 0;
};

/// If either function throws an Error with Failure::no_match, the identity cannot be used, and others should be tried.
class Identity {
 public:
  Identity() = default;
  Identity(const Identity&) = delete;
  Identity& operator=(const Identity&) = delete;
  virtual ~Identity() = default;

  virtual std::uint16_t suite_id() const = 0;

  /// The data of a stanza of its suite. Nothing if it does not fit.
  virtual std::optional<SecretBytes> unwrap(ByteView stanza) = 0;

  /// The k of a raw message, from all of it, or at least its s' and a full segment. Null if it does not fit.
  virtual std::unique_ptr<MessageKey> open_raw(ByteView start) = 0;
};

/// An identity, and what a person knows it by.
struct OfferedIdentity {
  Identity* identity = nullptr;            ///< It lives as long as whatever offers it.
  std::optional<Fingerprint> fingerprint;  ///< A passphrase has none.
  std::string place;                       ///< Already printable: a file, or a board's slot.
  std::string name;                        ///< The key's, if it has one.
  std::function<std::string()> doubts;     ///< If set, a remark on its secret, for when it does not fit.
  /// Makes a recipient whose messages it opens. That needs nothing else to live.
  std::function<std::unique_ptr<Recipient>()> recipient;
};

/// Tries an identity, and says whether it fits.
using TryIdentity = std::function<bool(const OfferedIdentity&)>;

/// Offers identities, until one fits, for a file with stanzas of these suites; a raw message names none. It is called
/// only once the input is understood, so that nobody is prompted, and no key loaded or port opened, without need.
using FindIdentities = std::function<void(std::span<const std::uint16_t> suite_ids, const TryIdentity& fits)>;

/// Offers these in turn, without names.
inline FindIdentities among(std::vector<Identity*> identities) {
  return [identities = std::move(identities)](std::span<const std::uint16_t> /*suite_ids*/, const TryIdentity& fits) {
    for (Identity* identity : identities) {
      if (fits({identity, std::nullopt, {}, {}, {}, {}})) { return; }
    }
  };
}

}  // namespace mdpc::internal
