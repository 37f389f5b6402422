// One function for each thing that the agent can do. Each makes a connection of its own, and none waits for ever.
#pragma once

#include <filesystem>

#include "formats/agent/payloads.hpp"
#include "formats/keys/keys.hpp"

namespace mdpc::internal::agent {

class Client {
 public:
  /// For the socket that $MDPC_AGENT names, or else the one in the user's runtime directory.
  Client();
  explicit Client(std::filesystem::path socket) : socket_{std::move(socket)} {}

  /// For messages.
  std::string name() const;

  /// Empty if no agent runs.
  std::vector<HeldKey> list() const;

  /// If no agent runs, it starts one: `command` has this same program call `serve`.
  void hold(const Holding& holding, const std::vector<std::string>& command) const;

  /// It is no error if no agent runs.
  void forget() const;

  /// For an agent that does not answer. False if the socket is not that of an agent on this machine.
  bool kill() const;

  /// The result has the fingerprint that was asked for.
  PublicKey public_key(const HeldKey& key) const;

  /// As open_segments, under the k that the agent finds in s'.
  void open(const KeyId& id, ByteView encapsulation, const SegmentRun& run, std::span<Opened> results) const;

  /// The result has the right length, and is otherwise unchecked.
  SpanSignature sign(const KeyId& id, const SpanDigest& digest) const;

 private:
  std::optional<Message> exchange(const Message& request, bool waits_for_board) const;
  std::optional<SecretBytes> ask(const Message& request, bool waits_for_board = false) const;
  SecretBytes ask_about(const KeyId& id, const Message& request) const;
  void start(const std::vector<std::string>& command) const;

  std::filesystem::path socket_;
  bool is_in_runtime_directory_ = false;
};

}  // namespace mdpc::internal::agent
