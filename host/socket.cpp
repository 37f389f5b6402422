#include "host/socket.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <cstring>
#include <vector>

#include "host/files/transfer.hpp"

namespace mdpc::internal {
namespace {

Error silence() { return {Reason::no_reply, "it does not answer"}; }
Error failure_to(const char* verb) { return system_failure("", verb); }

/// Returns if the call that has failed should be repeated.
void check_failure(const char* verb) {
  if (errno == EPIPE || errno == ECONNRESET) { throw Error{Reason::hung_up, "it has hung up"}; }
  if (errno != EAGAIN && errno != EINTR) { throw failure_to(verb); }
}

}  // namespace

std::optional<sockaddr_un> socket_address(const std::string& path) {
  sockaddr_un address{AF_UNIX, {}};
  if (path.size() >= sizeof address.sun_path) { return std::nullopt; }
  std::ranges::copy(path, std::begin(address.sun_path));
  return address;
}

std::unique_ptr<Connection> Connection::to(const std::string& path, Seconds patience) {
  const std::optional<sockaddr_un> address = socket_address(path);
  if (!address) { return nullptr; }
  Descriptor end{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  if (!end.is_open()) { throw failure_to("reach"); }

  const timeval limit{patience.count(), 0};  // For a listener whose queue is full.
  setsockopt(end.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
  const auto* const general = reinterpret_cast<const sockaddr*>(&*address);
  if (uninterrupted([&] { return connect(end.get(), general, sizeof *address); }) != 0) {
    if (errno == ENOENT || errno == ENOTDIR || errno == ECONNREFUSED) { return nullptr; }
    throw errno == EAGAIN ? silence() : failure_to("reach");
  }
  auto connection = std::make_unique<Connection>(std::move(end));
  connection->allow(patience);
  return connection;
}

Connection::Connection(Descriptor socket) : socket_{std::move(socket)} {
  ucred peer{};
  socklen_t size = sizeof peer;
  if (getsockopt(socket_.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0) { throw failure_to("reach"); }
  peer_process_ = peer.pid;
  peer_user_ = peer.uid;
}

bool Connection::is_peer_own_user() const { return peer_user_ == geteuid(); }

void Connection::wait_for(short event) const {
  if (!wait_until_ready(socket_.get(), event, deadline_)) { throw silence(); }
}

// There is no room for a descriptor here. So the kernel closes any that comes, and only says that one did.
std::size_t Connection::read(Bytes out) {
  while (true) {
    wait_for(POLLIN);
    iovec part{out.data(), out.size()};
    msghdr message{};
    message.msg_iov = &part;
    message.msg_iovlen = 1;
    if (const ssize_t got = recvmsg(socket_.get(), &message, MSG_DONTWAIT); got >= 0) {
      has_proof_ = has_proof_ || (message.msg_flags & MSG_CTRUNC) != 0;
      return static_cast<std::size_t>(got);
    }
    check_failure("read");
  }
}

void Connection::write_gathered(std::span<const ByteView> parts) {
  const Descriptor proof = sends_proof_ ? open_at(AT_FDCWD, "/dev/null", O_RDONLY) : Descriptor{};
  std::vector<ByteView> copy{parts.begin(), parts.end()};
  std::span<ByteView> rest{copy};
  for (drop_front(rest, 0); !rest.empty();) {
    wait_for(POLLOUT);
    const IoVectors vectors{rest};
    msghdr message{};
    message.msg_iov = const_cast<iovec*>(vectors.data());  // sendmsg only reads them.
    message.msg_iovlen = static_cast<decltype(message.msg_iovlen)>(vectors.count());
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    if (sends_proof_) {
      message.msg_control = control.data();
      message.msg_controllen = control.size();
      cmsghdr* const rights = CMSG_FIRSTHDR(&message);
      rights->cmsg_len = CMSG_LEN(sizeof(int));
      rights->cmsg_level = SOL_SOCKET;
      rights->cmsg_type = SCM_RIGHTS;
      const int number = proof.get();
      std::memcpy(CMSG_DATA(rights), &number, sizeof number);
    }
    if (const ssize_t sent = sendmsg(socket_.get(), &message, MSG_DONTWAIT | MSG_NOSIGNAL); sent >= 0) {
      drop_front(rest, static_cast<std::size_t>(sent));
      sends_proof_ = false;
    } else {
      check_failure("write to");
    }
  }
}

}  // namespace mdpc::internal
