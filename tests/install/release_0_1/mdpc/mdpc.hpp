// libmdpc: keys, and encryption over streams, in the formats of the mdpc command. See mdpc(5).
//
// Every function may be called from any thread, and throws Error for bad input. Only this header and
// research.hpp are public.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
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
};

/// The message gives the cause, and never holds a secret.
class Error : public std::runtime_error {
 public:
  Error(Failure failure, const std::string& message) : std::runtime_error{message}, failure_{failure} {}
  Failure failure() const { return failure_; }

 private:
  Failure failure_;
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
  /// Every public key in a key file, and at least one.
  static std::vector<PublicKey> read(std::istream& text);
  void write(std::ostream& text) const;

  std::string suite() const;
  std::string fingerprint() const;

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

  /// Every secret key in a key file, and at least one. The passphrase is for those that are locked.
  static std::vector<SecretKey> read(std::istream& text, std::string_view passphrase = {});
  /// A passphrase that is not empty locks the key.
  void write(std::ostream& text, std::string_view passphrase = {}) const;

  PublicKey public_key() const;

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

/// Both read `data` to its end and flush `ciphertext`. After a failure, readers refuse what was written.
void encrypt(std::ostream& ciphertext, std::istream& data, const std::vector<PublicKey>& recipients,
             const Options& options = {});
void encrypt_with_passphrase(std::ostream& ciphertext, std::istream& data, std::string_view passphrase,
                             const Options& options = {});

/// Everything written is authentic and in order, but it is only all of the data if the function returns.
void decrypt(std::ostream& data, std::istream& ciphertext, const std::vector<SecretKey>& keys,
             const Options& options = {});
void decrypt_with_passphrase(std::ostream& data, std::istream& ciphertext, std::string_view passphrase,
                             const Options& options = {});

}  // namespace mdpc::v1

namespace mdpc {
using namespace v1;
}  // namespace mdpc
