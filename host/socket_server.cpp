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

/// For steps whose failure, such as a lack of memory, has nobody to hear of it.
template <typename Action>
void regardless(Action action) {
  try {
    action();
  } catch (const std::exception&) { return; }
}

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
SocketServer::SocketServer(Descriptor listener) : listener_{std::move(listener)}, stopped_{eventfd(0, EFD_CLOEXEC)} {
  sockaddr_un address{};
  socklen_t size = sizeof address - 1;
  if (getsockname(listener_.get(), reinterpret_cast<sockaddr*>(&address), &size) != 0 ||
      listen(listener_.get(), SOMAXCONN) != 0 || !stopped_.is_open()) {
    throw system_failure("the socket", "listen on");
  }
  path_ = std::data(address.sun_path);
  named_ = status_of_link(path_).value_or(FileStatus{});
  removal_.emplace(UndoOnSignal::RemoveFile{AT_FDCWD, path_.c_str()});
}

bool SocketServer::has_its_name() const {
  const std::optional<FileStatus> now = status_of_link(path_);
  return now && now->is_same_file(named_);
}

// The name goes while the socket still listens, so nobody has taken it for stale and made another.
void SocketServer::stop() {
  const std::scoped_lock lock{mutex_};
  if (removal_ && has_its_name()) { removal_->undo(); }
  removal_.reset();
  eventfd_write(stopped_.get(), 1);
}

/// Not open once the server has stopped.
Descriptor SocketServer::next_client() const {
  while (true) {
    std::array<pollfd, 2> watched{{{stopped_.get(), POLLIN, 0}, {listener_.get(), POLLIN, 0}}};
    poll(watched.data(), watched.size(), -1);
    if (watched[0].revents != 0) { return {}; }
    Descriptor client{accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)};
    if (client.is_open()) { return client; }
    if (errno != EAGAIN) { std::this_thread::sleep_for(10ms); }  // A client that ends gives a descriptor back.
  }
}

// The threads take turns at the listener, and each serves the client that it has accepted. Handing a client to a new
// thread would take a tenth as long as a whole decryption.
void SocketServer::run(const std::function<void(Connection&)>& serve, const std::function<bool()>& is_done) {
  std::mutex turn;
  std::atomic<std::size_t> busy{0};
  std::function<void()> work;
  std::list<std::jthread> threads;  // It grows only in a turn, and only until the server stops.
  work = [&] {
    for (std::unique_lock lock{turn};; lock.lock()) {
      Descriptor client = next_client();
      if (!client.is_open()) { return; }
      if (++busy == threads.size() && threads.size() < max_clients) {
        regardless([&] { threads.emplace_back(work); });
      }
      lock.unlock();
      regardless([&] {
        Connection connection{std::move(client)};
        serve(connection);
      });
      --busy;
    }
  };

  std::unique_lock lock{turn};
  threads.emplace_back(work);
  lock.unlock();
  regardless([&] {
    while (!is_done() && has_its_name() &&
           !wait_until_ready(stopped_.get(), POLLIN, std::chrono::steady_clock::now() + 1s)) {}
  });
  stop();
  lock.lock();
  listener_.close();
}

}  // namespace mdpc::internal
