#include "keyring/agent/client.hpp"

#include "core/kem/catalogue.hpp"
#include "host/daemon.hpp"
#include "host/files/directories.hpp"
#include "host/socket_server.hpp"
#include "host/text.hpp"
#include "keyring/agent/server.hpp"
#include "keyring/default_key.hpp"

namespace mdpc::internal::agent {
namespace {

constexpr Connection::Seconds patience_with_agent{5};

/// A board takes over a minute for the longest request, and other clients may be ahead.
constexpr Connection::Seconds patience_with_board{600};

Error only_hangs_up() {
  return {Reason::io, "it hangs up without a reply. If it is forwarded, no agent runs at the other end"};
}

}  // namespace

Client::Client() {
  const std::optional<std::string> named = environment("MDPC_AGENT");
  socket_ = named ? std::filesystem::path{*named} : runtime_directory() / "agent";
  is_in_runtime_directory_ = !named;
}

std::string Client::name() const { return "the agent at " + printable(socket_.string()); }

/// Nothing if no agent listens, or if it goes away without a reply.
std::optional<Message> Client::exchange(const Message& request, bool waits_for_board) const {
  try {
    const std::unique_ptr<Connection> agent = Connection::to(socket_, patience_with_agent);
    if (!agent) { return std::nullopt; }
    // It may be about to get a seed. Root could read that anyway, and an sshd may forward as root.
    if (!agent->is_peer_own_user() && !agent->is_peer_root()) { throw Error{Reason::io, "it is another user's"}; }
    if (request.kind == Kind::hold) { agent->prove_nearness(); }
    if (waits_for_board) { agent->allow(patience_with_board); }
    write_message(*agent, request);
    return read_message(*agent);
  } catch (const Error& error) {
    if (error.reason() == Reason::hung_up) { return std::nullopt; }
    throw;
  }
}

/// The payload of the reply. Nothing if there is no agent, or only one that is about to exit.
std::optional<SecretBytes> Client::ask(const Message& request, bool waits_for_board) const {
  std::optional<Message> reply = exchange(request, waits_for_board);
  if (!reply) { return std::nullopt; }
  if (reply->version != protocol_version) {
    throw Error{Reason::io, fmt::format("it speaks protocol version {}, and this mdpc version {}; upgrade mdpc",
                                        reply->version, protocol_version)};
  }
  if (reply->kind == Kind::closing) { return std::nullopt; }
  if (reply->kind == Kind::refused) { throw Error{Reason::io, printable(text_of(reply->payload).substr(0, 500))}; }
  if (reply->kind != Kind::done) { throw malformed(); }
  return std::move(reply->payload);
}

SecretBytes Client::ask_about(const KeyId& id, const Message& request) const {
  std::optional<SecretBytes> reply = ask(request, id.is_on_board);
  if (!reply) { throw Error{Reason::io, "it has gone"}; }
  return std::move(*reply);
}

std::vector<HeldKey> Client::list() const {
  return concerning(name(), [&] {
    const std::optional<SecretBytes> reply = ask({Kind::list});
    return reply ? decode_list(*reply) : std::vector<HeldKey>{};
  });
}

void Client::start(const std::vector<std::string>& command) const {
  if (is_in_runtime_directory_) { claim_private_directory(socket_.parent_path()); }
  const Descriptor listener = listen_at(absolute_path(socket_));
  if (listener.is_open()) { start_daemon(command, listener, secret_key_variable); }
}

void Client::hold(const Holding& holding, const std::vector<std::string>& command) const {
  const DeadStackWiper wiper;
  const Message request{Kind::hold, holding.encode()};
  concerning(name(), [&] {
    for (int starts = 0; !ask(request); ++starts) {  // An agent may be on its way out just now.
      if (starts == 5) { throw only_hangs_up(); }
      start(command);
    }
  });
}

// One that hangs up may be exiting, or may serve another user. Only a second look tells.
void Client::forget() const {
  concerning(name(), [&] {
    if (!ask({Kind::forget}) && !ask({Kind::forget}) && Connection::to(socket_, patience_with_agent)) {
      throw only_hangs_up().with_remark("If not, it may still hold its keys");
    }
  });
}

bool Client::kill() const {
  const std::unique_ptr<Connection> agent = Connection::to(socket_, patience_with_agent);
  return !agent || kill_daemon(agent->peer_process(), process_name);
}

PublicKey Client::public_key(const HeldKey& key) const {
  return concerning(name(), [&] {
    const SecretBytes bytes = ask_about(key.id, {Kind::public_key, key.id.encode()});
    PublicKey found{find_key_suite(key.suite_id), {bytes.begin(), bytes.end()}, key.name};
    if (found.suite == nullptr || !is_public_key_of(*found.suite, found.bytes) ||
        found.fingerprint() != key.id.fingerprint) {
      throw malformed();
    }
    return found;
  });
}

void Client::open(const KeyId& id, ByteView encapsulation, const SegmentRun& run, std::span<Opened> results) const {
  const DeadStackWiper wiper;
  for (std::size_t first = 0; first < run.count(); first += max_segments_per_request) {
    const SegmentRun part = run.part(first, std::min(max_segments_per_request, run.count() - first));
    concerning(name(), [&] {
      const SecretBytes reply = ask_about(id, {Kind::open, OpenRequest{id, encapsulation, part}.encode()});
      decode_opened(part, results.subspan(first), reply);
    });
  }
}

SpanSignature Client::sign(const KeyId& id, const SpanDigest& digest) const {
  return concerning(name(), [&] {
    const SecretBytes reply = ask_about(id, {Kind::sign, SignRequest{id, digest}.encode()});
    SpanSignature signature{};
    if (reply.size() != signature.size()) { throw malformed(); }
    std::ranges::copy(reply, signature.begin());
    return signature;
  });
}

}  // namespace mdpc::internal::agent
