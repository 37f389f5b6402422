#include "host/socket_server.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/socket.h>

#include <atomic>
#include <list>
#include <thread>

#include "host/text.hpp"

namespace mdpc::internal {
namespace {

using namespace std::chrono_literals;

/// Two programs that both found a stale socket would remove each other's new one. Any program may lock a directory, so
/// this waits only for as long as another mdpc could need.
Descriptor take_turn_in(const std::filesystem::path& directory) {
  Descriptor turn = open_at(AT_FDCWD, directory.c_str(), O_RDONLY | O_DIRECTORY);
  for (int tries = 0; tries < 1000 && flock(turn.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; ++tries) {
    std::this_thread::sleep_for(2ms);
  }
  return turn;
}

struct ClientThread {
  std::atomic<bool> has_ended{false};
  std::jthread thread;
};

}  // namespace

Descriptor listen_at(const std::filesystem::path& path) {
  const std::string name = printable(path.string());
  const std::optional<sockaddr_un> address = socket_address(path);
  if (!address) { throw Error{Reason::io, "it is past the limit of 107 bytes for the path of a socket", name}; }

  const Descriptor turn = take_turn_in(path.parent_path());
  if (Connection::to(path, 1s)) { return {}; }
  if (const std::optional<FileStatus> old = status_of_link(path)) {
    if (!S_ISSOCK(old->st_mode)) { throw Error{Reason::io, "it is no socket, and is never replaced by one", name}; }
    unlink(path.c_str());
  }

  // Linux gives the name the mode that the socket has by then.
  Descriptor listener{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)};
  if (!listener.is_open() || fchmod(listener.get(), private_mode) != 0 ||
      bind(listener.get(), reinterpret_cast<const sockaddr*>(&*address), sizeof *address) != 0 ||
      listen(listener.get(), SOMAXCONN) != 0) {
    throw system_failure(name, "listen on");
  }
  return listener;
}

// Listening once more makes this the process that clients see as their peer.
SocketServer::SocketServer(Descriptor listener) : listener_{std::move(listener)}, wakes_{eventfd(0, EFD_CLOEXEC)} {
  sockaddr_un address{};
  socklen_t size = sizeof address - 1;
  if (getsockname(listener_.get(), reinterpret_cast<sockaddr*>(&address), &size) != 0 ||
      listen(listener_.get(), SOMAXCONN) != 0 || !wakes_.is_open()) {
    throw system_failure("the socket", "listen on");
  }
  path_ = std::data(address.sun_path);
  named_ = status_of_link(path_).value_or(FileStatus{});
  removal_.emplace(UndoOnSignal::RemoveFile{AT_FDCWD, path_.c_str()});
}

bool SocketServer::has_its_name() const {
  const std::optional<FileStatus> now = status_of_link(path_);
  return now && now->st_dev == named_.st_dev && now->st_ino == named_.st_ino;
}

void SocketServer::wake() const { eventfd_write(wakes_.get(), 1); }

// The name goes while the socket still listens, so nobody has taken it for stale and made another.
void SocketServer::stop() {
  const std::scoped_lock lock{mutex_};
  if (removal_ && has_its_name()) { removal_->undo(); }
  removal_.reset();
  wake();
}

void SocketServer::run(const std::function<void(Connection&)>& serve, const std::function<bool()>& is_done) {
  const auto attend = [&](ClientThread& client, Descriptor socket) {
    try {
      Connection connection{std::move(socket)};
      serve(connection);
    } catch (const std::exception&) {}  // NOLINT(bugprone-empty-catch): the client sees the connection end.
    client.has_ended = true;
    wake();
  };

  std::list<ClientThread> clients;
  bool is_short_of_means = false;  // Of descriptors or threads. A client that ends gives some back.
  while (!is_done() && has_its_name()) {
    clients.remove_if([](const ClientThread& client) { return client.has_ended.load(); });
    const bool has_room = clients.size() < max_clients && !std::exchange(is_short_of_means, false);
    std::array<pollfd, 2> watched{{{wakes_.get(), POLLIN, 0}, {has_room ? listener_.get() : -1, POLLIN, 0}}};
    poll(watched.data(), watched.size(), 1000);
    if (eventfd_t count = 0; watched[0].revents != 0) { eventfd_read(wakes_.get(), &count); }
    if (watched[1].revents == 0) { continue; }

    Descriptor socket{accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)};
    is_short_of_means = !socket.is_open() && errno != EAGAIN;
    if (!socket.is_open()) { continue; }
    ClientThread& client = clients.emplace_back();
    try {
      client.thread = std::jthread{attend, std::ref(client), std::move(socket)};
    } catch (const std::system_error&) { client.has_ended = is_short_of_means = true; }
  }
  stop();
  listener_.close();
}

}  // namespace mdpc::internal
