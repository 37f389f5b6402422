#include "keyring/board/board_keys.hpp"

#include "formats/keys/key_recipient.hpp"
#include "host/files/status.hpp"

namespace mdpc::internal {
namespace {

/// The k of the message that the board has last begun.
class BoardMessageKey final : public MessageKey {
 public:
  explicit BoardMessageKey(std::shared_ptr<Board> board) : board_{std::move(board)} {}

  void seal(const SegmentRun& run, std::size_t piece_bytes) override {
    for (std::size_t i = 0; i < run.count(); ++i) { board_->seal(run.first_index + i, run.segment(i), piece_bytes); }
  }

  void open(const SegmentRun& run, std::span<Opened> results) override {
    for (std::size_t i = 0; i < run.count(); ++i) { results[i] = board_->open(run.first_index + i, run.segment(i)); }
  }

  bool is_concurrent() const override { return false; }

 private:
  std::shared_ptr<Board> board_;
};

class BoardRecipient final : public Recipient {
 public:
  BoardRecipient(BoardConnection& connection, PublicKey key, bool is_last)
      : connection_{connection}, key_{std::move(key)}, is_last_{is_last} {}

  std::uint16_t suite_id() const override { return key_.suite->id; }

  std::unique_ptr<MessageKey> encapsulate(Context context, PublicBytes& out) override {
    append(out, connection_.board().begin_seal(context, key_));
    auto key = std::make_unique<BoardMessageKey>(connection_.share());
    if (is_last_) { connection_.end_of_file(); }
    return key;
  }

 private:
  BoardConnection& connection_;
  PublicKey key_;
  bool is_last_;
};

class BoardIdentity final : public Decapsulator {
 public:
  BoardIdentity(BoardConnection& connection, const SlotInfo& key) : connection_{connection}, key_{key} {}

  std::uint16_t suite_id() const override { return key_.suite_id; }

  std::unique_ptr<MessageKey> decapsulate(Context context, ByteView encapsulation) override {
    if (!connection_.board().begin_open(context, key_.slot, encapsulation)) { return nullptr; }
    return std::make_unique<BoardMessageKey>(connection_.share());
  }

  std::optional<SecretBytes> unwrap(ByteView stanza) override { return ending_file(Decapsulator::unwrap(stanza)); }
  std::unique_ptr<MessageKey> open_raw(ByteView start) override { return ending_file(Decapsulator::open_raw(start)); }

 private:
  /// The first fit is final.
  template <typename Result>
  Result ending_file(Result fit) {
    if (fit) { connection_.end_of_file(); }
    return fit;
  }

  BoardConnection& connection_;
  SlotInfo key_;
};

}  // namespace

void BoardKeys::look_for_keys() {
  Board& board = connection_.board();
  std::vector<OfferedIdentity> found;
  for (const SlotInfo& key : board.keys_in(choice_.slot)) {
    identities_.push_back(std::make_unique<BoardIdentity>(connection_, key));
    const auto recipient = [this, slot = key.slot] {
      return std::make_unique<KeyRecipient>(context_.kernels, connection_.board().public_key(slot));
    };
    found.push_back({identities_.back().get(), key.fingerprint, board.slot_name(key.slot), {}, {}, recipient});
  }
  found_ = std::move(found);
}

std::vector<OfferedIdentity> BoardKeys::offer() {
  try {
    if (!found_) { look_for_keys(); }
  } catch (const Error& error) {
    if (choice_.port || error.failure() != Failure::board) { throw; }
    context_.prompter.warn(error.located("$MDPC_DEVICE"));
    found_.emplace();
  }
  std::vector<OfferedIdentity> offered = found_.value();
  std::erase_if(offered, [&](const OfferedIdentity& key) { return agent_->stands_for(key.fingerprint.value()); });
  return offered;
}

bool is_chosen(const BoardChoice& choice, const agent::HeldKey& key) {
  if (!key.id.is_on_board || choice.pin_file || choice.slot.value_or(key.slot) != key.slot) { return false; }
  const std::optional<std::string> port = choice.named_port();
  return !port || real_path(*port).value_or(*port) == real_path(key.port).value_or(key.port);
}

PublicKey public_key_in_slot(KeyContext context, BoardConnection& connection, const BoardChoice& choice) {
  const SlotInfo stored = connection.board().describe_key(choice.slot_or_first());
  AgentKeys agent{context};
  agent.before_using_board([&] { connection.release(); });
  std::optional<PublicKey> key = agent.public_key(
      [&](const agent::HeldKey& held) { return is_chosen(choice, held) && held.id.fingerprint == stored.fingerprint; });
  return key ? std::move(*key) : connection.board().public_key(stored.slot);
}

Recipients board_recipients(BoardConnection& connection, std::vector<PublicKey> keys) {
  Recipients recipients;
  for (PublicKey& key : keys) {
    const bool is_last = &key == &keys.back();
    recipients.add(std::make_unique<BoardRecipient>(connection, std::move(key), is_last));
  }
  return recipients;
}

}  // namespace mdpc::internal
