#include "keyring/agent/agent_keys.hpp"

#include "formats/keys/key_name.hpp"
#include "formats/keys/key_recipient.hpp"
#include "host/text.hpp"

namespace mdpc::internal {
namespace {

/// A k that stays with the agent, which finds it again in s' for each run of segments.
class AgentMessageKey final : public MessageKey {
 public:
  AgentMessageKey(agent::Client client, const agent::KeyId& id, ByteView encapsulation)
      : client_{std::move(client)}, id_{id}, encapsulation_{encapsulation.begin(), encapsulation.end()} {}

  void seal(const SegmentRun& /*run*/, std::size_t /*piece_bytes*/) override {
    throw std::logic_error{"the agent seals nothing"};
  }
  void open(const SegmentRun& run, std::span<Opened> results) override {
    const bool is_first_segment = run.first_index == 0 && run.count() == 1;
    if (is_first_segment && std::ranges::equal(run.bytes, first_.sealed)) {
      std::ranges::copy(first_.opened, run.bytes.begin());
      results[0] = first_.result;
      return;
    }
    const PublicBytes sealed = is_first_segment ? PublicBytes{run.bytes.begin(), run.bytes.end()} : PublicBytes{};
    client_.open(id_, encapsulation_, run, results);
    if (is_first_segment && first_.sealed.empty()) {
      append(first_.opened, run.bytes);
      first_.result = results[0];
      first_.sealed = sealed;
    }
  }
  bool is_concurrent() const override { return !id_.is_on_board; }

 private:
  agent::Client client_;
  agent::KeyId id_;
  PublicBytes encapsulation_;

  /// It is opened to see whether the key fits, before any other thread has this object, and then again as data. For a
  /// short raw message, asking twice would double the work.
  struct {
    PublicBytes sealed;
    SecretBytes opened;
    Opened result{};
  } first_;
};

}  // namespace

class AgentKeys::Key final : public Decapsulator {
 public:
  Key(AgentKeys& owner, agent::HeldKey held) : owner_{owner}, held_{std::move(held)} {}

  const agent::HeldKey& held() const { return held_; }
  std::string place() const {
    return held_.id.is_on_board ? fmt::format("slot {} of {} through the agent", held_.slot, printable(held_.port))
                                : "the agent";
  }

  std::uint16_t suite_id() const override { return held_.suite_id; }

  std::unique_ptr<MessageKey> decapsulate(Context /*context*/, ByteView encapsulation) override {
    return std::make_unique<AgentMessageKey>(owner_.client_for(held_), held_.id, encapsulation);
  }

  std::optional<SecretBytes> unwrap(ByteView stanza) override {
    return or_give_up([&] { return Decapsulator::unwrap(stanza); });
  }
  std::unique_ptr<MessageKey> open_raw(ByteView start) override {
    return or_give_up([&] { return Decapsulator::open_raw(start); });
  }

 private:
  template <typename Attempt>
  auto or_give_up(Attempt attempt) -> decltype(attempt()) {
    try {
      if (!owner_.failed_.contains(held_.id)) { return attempt(); }
    } catch (const Error& error) { owner_.give_up_on(*this, error); }
    throw Error{Reason::no_match, "the agent could not use the key " + key_title(held_.id.fingerprint, held_.name)};
  }

  AgentKeys& owner_;
  agent::HeldKey held_;
};

AgentKeys::AgentKeys(KeyContext context, agent::Client client) : context_{context}, client_{std::move(client)} {}

AgentKeys::~AgentKeys() = default;

const std::vector<std::unique_ptr<AgentKeys::Key>>& AgentKeys::keys() {
  if (keys_) { return *keys_; }
  keys_.emplace();
  try {
    for (agent::HeldKey& held : client_.list()) {
      const Key& key = *keys_->emplace_back(std::make_unique<Key>(*this, std::move(held)));
      context_.prompter.inform(
          fmt::format("key {} from {}", key_title(key.held().id.fingerprint, key.held().name), key.place()));
    }
  } catch (const Error& error) { context_.prompter.warn(error); }
  return *keys_;
}

const agent::Client& AgentKeys::client_for(const agent::HeldKey& key) const {
  if (key.id.is_on_board && release_port_) { release_port_(); }
  return client_;
}

/// What ails one key of a board ails the others, and a silent agent is not waited for again.
void AgentKeys::give_up_on(const Key& failed, const Error& cause) {
  context_.prompter.warn(cause);
  for (const auto& key : keys()) {
    const bool is_same_board = key->held().id.is_on_board && key->held().port == failed.held().port;
    if (key.get() == &failed || is_same_board || cause.reason() == Reason::no_reply) { failed_.insert(key->held().id); }
  }
}

std::vector<OfferedIdentity> AgentKeys::offer(const Wanted& wanted) {
  std::vector<OfferedIdentity> offered;
  for (const auto& key : keys()) {
    const agent::HeldKey& held = key->held();
    if (held.suite_id == signing_suite.id || !wanted(held)) { continue; }
    const auto recipient = [this, &held] {
      return std::make_unique<KeyRecipient>(context_.kernels, client_for(held).public_key(held));
    };
    offered.push_back({key.get(), held.id.fingerprint, key->place(), held.name, {}, recipient});
    offered_.insert(held.id);
  }
  return offered;
}

bool AgentKeys::stands_for(const Fingerprint& fingerprint) const {
  return std::ranges::any_of(
      offered_, [&](const agent::KeyId& id) { return id.fingerprint == fingerprint && !failed_.contains(id); });
}

std::optional<PublicKey> AgentKeys::public_key(const Wanted& wanted) {
  for (const auto& key : keys()) {
    try {
      if (wanted(key->held()) && !failed_.contains(key->held().id)) {
        return client_for(key->held()).public_key(key->held());
      }
    } catch (const Error& error) { give_up_on(*key, error); }
  }
  return std::nullopt;
}

}  // namespace mdpc::internal
