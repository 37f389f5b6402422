#include "keyring/agent/service.hpp"

#include "core/kem/catalogue.hpp"
#include "formats/keys/key_identity.hpp"

namespace mdpc::internal::agent {
namespace {

/// Whoever starts an agent has the keys ready, so this passes only if that program has died.
constexpr std::chrono::seconds patience_for_first_key{10};

SecretKey secret_key_in(const Holding& holding) {
  return {find_key_suite(holding.key.suite_id), holding.key.id.fingerprint, holding.secret};
}

std::size_t largest_scratch(const Kernels& kernels) {
  std::size_t bytes = Workspace::size_of<SigningKey>(1) + SigningKey::scratch();
  for (const Suite& suite : product_suites()) { bytes = std::max(bytes, suite.kem.scratch(kernels)); }
  return bytes;
}

Error not_held() { return {Reason::no_match, "it no longer holds that key"}; }

Message refusal(std::string_view cause) { return {Kind::refused, {cause.begin(), cause.end()}}; }

}  // namespace

void require_fit_to_hold(std::uint16_t suite_id) {
  const KeySuite* const suite = find_key_suite(suite_id);
  if (suite == nullptr) { throw Error{Reason::usage, "the agent cannot hold a key of " + suite_name(suite_id)}; }
  if (suite->standing == Standing::current) { return; }
  throw Error{Reason::usage, fmt::format("{} is a {} suite, which the agent refuses: whoever sees which messages such "
                                         "a key opens may be able to recover it",
                                         suite->name, name_of(suite->standing))};
}

Service::Service(const Kernels& kernels, std::function<Time()> clock, OpenLine open_line)
    : kernels_{kernels},
      clock_{std::move(clock)},
      open_line_{std::move(open_line)},
      scratch_(largest_scratch(kernels)),
      waits_for_first_key_until_{clock_() + patience_for_first_key} {}

std::unique_lock<std::mutex> Service::lock_entries() {
  std::unique_lock lock{entries_mutex_};
  std::erase_if(entries_, [now = clock_()](const auto& entry) { return entry.second.end <= now; });
  return lock;
}

bool Service::has_ended() {
  const auto lock = lock_entries();
  has_ended_ = has_ended_ || (entries_.empty() && clock_() >= waits_for_first_key_until_);
  return has_ended_;
}

std::shared_ptr<const Holding> Service::find(const KeyId& id) {
  const auto lock = lock_entries();
  const auto found = entries_.find(id);
  if (found == entries_.end()) { throw not_held(); }
  return found->second.holding;
}

template <typename Work>
auto Service::with_seed(const KeyId& id, Work work) {
  const std::scoped_lock turn{seed_turn_};
  const LockedStack stack;
  return work(secret_key_in(*find(id)));
}

template <typename Work>
auto Service::with_board(const KeyId& id, Work work) {
  const std::scoped_lock turn{board_turn_};
  const LockedStack stack;
  const DeadStackWiper wiper;
  UnattendedPrompter nobody;
  const HeldKey key = find(id)->key;
  const PublicBytes serial_number = find(id)->serial_number;
  const auto pin = [&] {
    const std::shared_ptr<const Holding> holding = find(id);
    if (holding->serial_number != serial_number) { throw not_held(); }
    return holding->secret;
  };
  try {
    auto result = work(*unlocked_board(open_line_, nobody, key, serial_number, pin), key);
    find(id);  // It may have been told to forget meanwhile.
    return result;
  } catch (const Error& error) {
    if (error.reason() != Reason::wrong_pin) { throw; }
    const auto lock = lock_entries();
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.holding->serial_number == serial_number; });
    throw error.with_remark("The agent has forgotten that PIN");
  }
}

SecretBytes Service::list() {
  const auto lock = lock_entries();
  std::vector<HeldKey> keys;
  for (const auto& [id, entry] : entries_) {
    const auto left = std::chrono::ceil<std::chrono::seconds>(entry.end - clock_()).count();
    keys.push_back(entry.holding->key);
    keys.back().seconds = static_cast<std::uint32_t>(std::clamp<std::int64_t>(left, 1, max_seconds));
  }
  return encode_list(keys);
}

/// False if it is too late for that.
bool Service::hold(Holding holding, bool is_near) {
  const HeldKey key = holding.key;
  require_fit_to_hold(key.suite_id);
  if (!key.id.is_on_board) {
    const std::scoped_lock turn{seed_turn_};
    const LockedStack stack;
    secret_key_in(holding).public_key(kernels_);  // A wrong seed must not take the place of the right one.
  } else if (key.suite_id == signing_suite.id) {
    throw Error{Reason::usage, "a board does not sign"};
  } else if (!is_near) {  // Or another machine could have this one write to any of its ports, and spend a PIN's tries.
    throw Error{Reason::usage, "it takes a board's PIN only on its own machine"};
  }

  const auto lock = lock_entries();
  if (has_ended_) { return false; }
  if (entries_.size() == max_held_keys && !entries_.contains(key.id)) {
    throw Error{Reason::past_limit, "it would be past the limit of 256 keys"};
  }
  entries_[key.id] = {std::make_shared<Holding>(std::move(holding)), clock_() + std::chrono::seconds{key.seconds}};
  waits_for_first_key_until_ = Time::min();
  return true;
}

void Service::forget() {
  const std::scoped_lock turn{seed_turn_};  // So no copy of a seed outlasts the reply.
  const auto lock = lock_entries();
  entries_.clear();
  waits_for_first_key_until_ = Time::min();
}

SecretBytes Service::public_key(const KeyId& id) {
  const PublicKey key =
      id.is_on_board ? with_board(id, [](Board& board, const HeldKey& held) { return board.public_key(held.slot); })
                     : with_seed(id, [&](const SecretKey& secret) { return secret.public_key(kernels_); });
  return {key.bytes.begin(), key.bytes.end()};
}

// An s' that does not decode gives a k that fits nothing, as everywhere. So its reply is that for another's message.
SecretBytes Service::open(const OpenRequest& request) {
  const SegmentRun& run = request.run;
  std::vector results(run.count(), Opened{Verdict::wrong_tag, 0});
  const auto require_form = [&](std::uint16_t suite_id) {
    if (request.encapsulation.size() != encapsulation_bytes(suite_id) ||
        flaw_in_encapsulation(suite_id, request.encapsulation)) {
      throw malformed();
    }
  };
  if (request.id.is_on_board) {
    return with_board(request.id, [&](Board& board, const HeldKey& held) {
      require_form(held.suite_id);
      if (board.begin_open(run.context, held.slot, request.encapsulation)) {
        for (std::size_t i = 0; i < run.count(); ++i) { results[i] = board.open(run.first_index + i, run.segment(i)); }
      }
      return encode_opened(run, results);
    });
  }
  return with_seed(request.id, [&](const SecretKey& secret) {
    const Suite& suite = for_encryption(*secret.suite);
    require_form(suite.id);
    const DeadStackWiper wiper;
    const Workspace workspace{kernels_, Bytes{scratch_}.first(suite.kem.scratch(kernels_))};
    if (const auto key = decapsulate_with(workspace, secret, request.encapsulation)) { key->open(run, results); }
    return encode_opened(run, results);
  });
}

SecretBytes Service::sign(const SignRequest& request) {
  return with_seed(request.id, [&](const SecretKey& secret) {
    if (purpose_of(*secret.suite) != Purpose::signing) { throw wrong_purpose(*secret.suite); }
    Workspace workspace{kernels_, scratch_};
    const Wiped<SigningKey> expanded{workspace};
    SigningKey& key = expanded.variables();
    key.expand(workspace, secret.seed);
    const SpanSignature signature = key.sign(workspace, request.digest);
    return SecretBytes{signature.begin(), signature.end()};
  });
}

Message Service::answer(Message request, bool is_near) {
  const DeadStackWiper wiper;
  if (request.version != protocol_version) { return {Kind::other_version}; }
  try {
    if ((request.kind == Kind::list || request.kind == Kind::forget) && !request.payload.empty()) { throw malformed(); }
    switch (request.kind) {
      case Kind::list: return {Kind::done, list()};
      case Kind::hold: return {hold(Holding::decode(request.payload), is_near) ? Kind::done : Kind::closing};
      case Kind::forget: forget(); return {Kind::done};
      case Kind::public_key: return {Kind::done, public_key(KeyId::decode(request.payload))};
      case Kind::open: return {Kind::done, open(OpenRequest::decode(request.payload))};
      case Kind::sign: return {Kind::done, sign(SignRequest::decode(request.payload))};
      default: return refusal("it does not know that request");
    }
  } catch (const Error& error) { return refusal(error.what()); }
}

}  // namespace mdpc::internal::agent
