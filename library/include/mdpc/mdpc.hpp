// libmdpc: keys, and encryption and signing over streams, in the formats of the mdpc command. See mdpc(5).
//
// Every function may be called from any thread, and throws Error for bad input. Only this header, research.hpp and
// mdpc.h, for C, are public. What mdpc.h says of secrets, the stack and the process holds here too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace mdpc::v1 {

/// The values are the command's exit statuses.
enum class Failure : std::uint8_t {
  io = 1,        ///< A stream could not be read or written.
  usage = 2,     ///< The request makes no sense.
  no_match = 3,  ///< No key or passphrase fits.
  damaged = 4,   ///< Damaged or malformed data or key, or past a limit.
  signer = 6,    ///< The file is not by an expected signer.
};

/// Why something failed, for programs that want to give their own advice. Later releases add reasons, and may give a
/// new one where this release gives `other`.
enum class Reason : std::uint8_t {
  other = 0,  ///< Only the Failure and the message say more.

  out_of_memory = 1,   ///< For a passphrase's costs.
  research_suite = 2,  ///< It needs `allow_insecure`.
  empty_passphrase = 3,

  no_key_fits = 4,
  wrong_passphrase = 5,
  passphrase_needed = 6,  ///< A key is locked.

  empty_input = 7,
  not_mdpc = 8,        ///< The input is no ciphertext or key that is known. A binary raw message needs `Options::raw`.
  foreign_format = 9,  ///< It is a file or a key of age, gpg or ssh.
  wrong_kind = 10,     ///< It is a key where a ciphertext was wanted, the reverse, or the wrong kind of key.
  saved_as_text = 11,  ///< A binary file was recoded, or its line ends were converted.
  damaged_armor = 12,
  damaged_key = 13,
  damaged_header = 14,
  damaged_segment = 15,  ///< The data before it has been written, and is intact.
  cut_short = 16,        ///< Or, as far as a reader can tell, extended.
  needs_later_release = 17,
  past_limit = 18,

  damaged_signature = 19,  ///< As with damaged_segment, but only someone who can open the file could have done it.
  not_signed = 20,
  other_signer = 21,
};

/// The message gives the cause, and never holds a secret.
class Error : public std::runtime_error {
 public:
  Error(Failure failure, const std::string& message) : std::runtime_error{message}, failure_{failure} {}
  Error(Failure failure, Reason reason, const std::string& message)
      : std::runtime_error{message}, failure_{failure}, reason_{reason} {}

  Failure failure() const { return failure_; }
  Reason reason() const { return reason_; }

 private:
  Failure failure_;
  Reason reason_ = Reason::other;
};

/// A row of `mdpc suites`.
struct Suite {
  std::string name;
  std::uint16_t id;
  std::string standing;    ///< Only "current" suites are meant for real secrets.
  unsigned security_bits;  ///< The designers' claim against classical attacks.
  bool is_default;
};

std::vector<Suite> suites();

/// Keys never change, and copies share their contents.
class PublicKey {
 public:
  /// Every public key in a key file, and at least one. Lines that start with '#' are comments. If other text looks like
  /// a key, `cautions` tells of it.
  static std::vector<PublicKey> read(std::istream& text);
  void write(std::ostream& text) const;

  std::string suite() const;
  std::string fingerprint() const;

  /// A key either signs or encrypts. Every function refuses the wrong kind.
  bool is_signing() const;

 private:
  friend struct Internals;
  struct State;
  explicit PublicKey(std::shared_ptr<const State> state) : state_{std::move(state)} {}
  std::shared_ptr<const State> state_;
};

/// It is wiped with its last copy. The buffers of the streams that it passes through are the caller's to wipe.
class SecretKey {
 public:
  /// Without a name, in the default suite. A research suite must be allowed.
  static SecretKey generate(std::string_view suite = {}, bool allow_insecure = false);
  /// A key that signs, and cannot decrypt.
  static SecretKey generate_signing();

  /// Every secret key in a key file, and at least one. The passphrase is for those that are locked.
  static std::vector<SecretKey> read(std::istream& text, std::string_view passphrase = {});
  /// A passphrase that is not empty locks the key.
  void write(std::ostream& text, std::string_view passphrase = {}) const;

  PublicKey public_key() const;
  bool is_signing() const;

 private:
  friend struct Internals;
  struct State;
  explicit SecretKey(std::shared_ptr<const State> state) : state_{std::move(state)} {}
  std::shared_ptr<const State> state_;
};

struct Options {
  bool armor = false;           ///< Write text. Readers detect it.
  bool raw = false;             ///< A bare message s' ‖ T ‖ τ ‖ IV, for one public key, rather than a file.
  unsigned threads = 1;         ///< With more, the streams are used by several threads, one at a time.
  bool allow_insecure = false;  ///< Encrypt to a research suite's key. Decrypting never needs it.
};

/// What the command would warn of before it encrypts to these keys, such as a suite that is only for study, or a
/// mangled key that was skipped in their file. Show each line to the user. It throws if `encrypt` would refuse a key's
/// suite, or so many keys.
std::vector<std::string> cautions(const std::vector<PublicKey>& recipients, const Options& options = {});

/// Both read `data` to its end and flush `ciphertext`. After a failure, readers refuse what was written.
/// In a file, a key that is given twice counts once. A new passphrase, here and for a key, must have no armor marker
/// and no character that Unicode has yet to assign.
void encrypt(std::ostream& ciphertext, std::istream& data, const std::vector<PublicKey>& recipients,
             const Options& options = {});
void encrypt_with_passphrase(std::ostream& ciphertext, std::istream& data, std::string_view passphrase,
                             const Options& options = {});

/// The same, and each mebibyte is signed. A raw message cannot be.
void sign_and_encrypt(std::ostream& ciphertext, std::istream& data, const SecretKey& signing_key,
                      const std::vector<PublicKey>& recipients, const Options& options = {});
void sign_and_encrypt_with_passphrase(std::ostream& ciphertext, std::istream& data, const SecretKey& signing_key,
                                      std::string_view passphrase, const Options& options = {});

/// Everything written is authentic and in order, but it is only all of the data if the function returns. Signing keys
/// among `keys` are passed over. A signed file's signatures are checked, but not whose they are.
void decrypt(std::ostream& data, std::istream& ciphertext, const std::vector<SecretKey>& keys,
             const Options& options = {});
void decrypt_with_passphrase(std::ostream& data, std::istream& ciphertext, std::string_view passphrase,
                             const Options& options = {});

/// Whose signature a reader insists on. No list may be empty.
class Signers {
 public:
  explicit Signers(const std::vector<PublicKey>& keys);
  /// Each is as PublicKey::fingerprint gives it.
  static Signers with_fingerprints(const std::vector<std::string>& fingerprints);
  /// It insists on nothing, and serves to learn who has signed.
  static Signers anyone_or_nobody();

 private:
  friend struct Internals;
  struct State;
  explicit Signers(std::shared_ptr<const State> state) : state_{std::move(state)} {}
  std::shared_ptr<const State> state_;
};

/// What a signer has put into a file beside its data.
struct Stamp {
  PublicKey signer;
  std::string file_id;  ///< 64 hexadecimal digits, which no other data has.
  std::uint64_t time;   ///< Seconds since 1970. It is only the signer's claim.
};

/// As `decrypt`, but nothing is written unless one of `signers` has signed it. They return nothing only for an unsigned
/// file, with Signers::anyone_or_nobody.
std::optional<Stamp> decrypt_from(std::ostream& data, std::istream& ciphertext, const Signers& signers,
                                  const std::vector<SecretKey>& keys, const Options& options = {});
std::optional<Stamp> decrypt_from_with_passphrase(std::ostream& data, std::istream& ciphertext, const Signers& signers,
                                                  std::string_view passphrase, const Options& options = {});

}  // namespace mdpc::v1

namespace mdpc {
using namespace v1;
}  // namespace mdpc
