// Connections over Unix sockets. No wait in them lasts past a deadline, and no error ends the process by SIGPIPE.
#pragma once

#include <sys/un.h>

#include <chrono>
#include <memory>

#include "host/files/descriptor.hpp"
#include "host/streams/stream.hpp"

namespace mdpc::internal {

/// Nothing if the path is too long for a socket.
std::optional<sockaddr_un> socket_address(const std::string& path);

/// Its Errors have no subject. One has Reason::no_reply if the deadline has passed, and Reason::hung_up if the other
/// end has gone.
class Connection final : public Source, public Sink {
 public:
  using Seconds = std::chrono::seconds;

  /// Null if nobody listens there.
  static std::unique_ptr<Connection> to(const std::string& path, Seconds patience);

  explicit Connection(Descriptor socket);

  /// The process at the other end, as the kernel knows it. For a socket that is forwarded, that is ssh or sshd.
  pid_t peer_process() const { return peer_process_; }
  bool is_peer_own_user() const;
  bool is_peer_root() const { return peer_user_ == 0; }

  /// Sets the deadline of all that is read and written from now on.
  void allow(Seconds patience) { deadline_ = Clock::now() + patience; }

  std::size_t read(Bytes out) override;
  void write(ByteView bytes) override { write_gathered({&bytes, 1}); }
  void write_gathered(std::span<const ByteView> parts) override;

  /// Has the next write carry a descriptor. No forwarding passes one on, so it shows that both ends are on one machine.
  void prove_nearness() { sends_proof_ = true; }
  bool has_proof_of_nearness() const { return has_proof_; }

 private:
  using Clock = std::chrono::steady_clock;

  void wait_for(short event) const;

  Descriptor socket_;
  pid_t peer_process_ = 0;
  uid_t peer_user_ = 0;
  Clock::time_point deadline_;
  bool sends_proof_ = false;
  bool has_proof_ = false;
};

}  // namespace mdpc::internal
