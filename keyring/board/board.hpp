// A session with a board: one function for each thing that it can do. Refusals become Errors.
#pragma once

#include <functional>

#include "formats/board/fields.hpp"
#include "formats/keys/keys.hpp"
#include "keyring/board/link.hpp"
#include "keyring/secret_text.hpp"

namespace mdpc::internal {

struct BoardInfo {
  board::Platform platform;
  board::Features features;
  unsigned pin_tries_left;
  unsigned slots;
  std::uint32_t cycles_per_second;
  PublicBytes serial_number;
  std::string firmware_version;  ///< Already printable.

  bool has(board::Features feature) const { return (features & feature) != 0; }
  std::string platform_name() const;
};

struct SlotInfo {
  unsigned slot;
  std::uint16_t suite_id;
  Fingerprint fingerprint;
};

class Board {
 public:
  using AskPin = std::function<RecalledSecret(const Board&)>;

  /// Opens a session. `ask_pin` is called at most once, and only if a request needs the PIN.
  Board(std::unique_ptr<SerialLine> line, Prompter& prompter, AskPin ask_pin);
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;
  ~Board();

  std::string name() const { return link_.line().name(); }
  std::string port() const { return link_.line().path(); }
  std::string slot_name(unsigned slot) const { return fmt::format("slot {} of {}", slot, name()); }
  /// Its port, its kind and its firmware, in one line.
  std::string summary() const;
  const BoardInfo& info() const { return info_; }

  void self_test();

  /// The cycles of the five steps of an Exchange.
  std::array<std::uint32_t, 5> measure(const Suite& suite);

  /// Throws if the board found its key store damaged. Every request that needs a key does the same.
  void require_undamaged_store() const;
  /// Empties a damaged key store. The board refuses this for any other.
  void wipe_store();

  /// Gives the PIN now, if there is one. Requests that need it call this themselves.
  void unlock();
  /// The same for a session that has not done so yet. It returns the PIN, which is empty if there is none.
  SecretBytes unlock_and_keep_pin();
  /// A PIN that nobody has typed or named for this run may be wrong every time. So this throws once the board has only
  /// three tries left before it erases its keys. `source` is where the PIN would come from.
  void require_spare_tries(std::string_view source) const;
  /// An empty PIN removes it.
  void set_pin(ByteView pin);

  /// Nothing if the slot is empty.
  std::optional<SlotInfo> describe(unsigned slot);
  /// The same, with an Error if it is.
  SlotInfo describe_key(unsigned slot);
  std::vector<SlotInfo> keys();
  /// The key of that slot, or else of every slot, with an Error if there is none.
  std::vector<SlotInfo> keys_in(std::optional<unsigned> slot);

  PublicKey generate(unsigned slot, const Suite& suite, bool replace);
  void import(unsigned slot, const SecretKey& key, bool replace);
  PublicKey public_key(unsigned slot);
  void erase(unsigned slot);

  /// The board keeps k for one message at a time. Each `begin` replaces it.
  PublicBytes begin_seal(Context context, const PublicKey& key);
  void seal(std::uint64_t index, Bytes segment, std::size_t piece_bytes);
  /// False if s' is plainly for nobody.
  bool begin_open(Context context, unsigned slot, ByteView encapsulation);
  Opened open(std::uint64_t index, Bytes segment);

 private:
  /// A request's payload.
  struct Fields {
    Secret<board::max_payload_bytes> buffer;
    board::FieldWriter out{buffer.expose()};
  };

  Error failure(const std::string& cause) const { return link_.line().failure(cause); }
  SecretBytes send_pin();
  SecretBytes accept(Link::Answer answer) const;
  SecretBytes call(board::Request request, const board::FieldWriter& fields);
  void require_understood(const board::FieldReader& reply) const;
  void put(ByteView bytes);
  void get(Bytes out);
  PublicKey fetch_public_key(unsigned slot);

  Link link_;
  AskPin ask_pin_;
  BoardInfo info_{};
  bool unlocked_ = false;
  StickyFailure unlocking_;  ///< A wrong PIN is never sent twice.
};

}  // namespace mdpc::internal
