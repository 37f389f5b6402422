// The listening end of a Unix socket.
#pragma once

#include <filesystem>
#include <functional>
#include <mutex>

#include "host/files/status.hpp"
#include "host/process.hpp"
#include "host/socket.hpp"

namespace mdpc::internal {

/// A new socket at the path, for its owner alone. It takes the place of a stale one, but of nothing else. It is not
/// open if somebody listens there already.
Descriptor listen_at(const std::filesystem::path& path);

class SocketServer {
 public:
  static constexpr std::size_t max_clients = 256;

  /// The socket's name is removed when the server stops, or when a signal ends the process.
  explicit SocketServer(Descriptor listener);

  /// Gives each connection a thread, on which `serve` runs; what that throws only ends the connection. Clients past
  /// the limit wait in the queue. It returns when it has stopped and they have all been served. It stops by itself if
  /// `is_done` says so, which it asks every second, or if its name is gone, since nobody could reach it then.
  void run(const std::function<void(Connection&)>& serve, const std::function<bool()>& is_done);

  /// Any thread may call it.
  void stop();

 private:
  bool has_its_name() const;
  Descriptor next_client() const;

  Descriptor listener_;
  Descriptor stopped_;  ///< It can be read from then on.
  std::string path_;
  FileStatus named_{};
  std::mutex mutex_;
  std::optional<UndoOnSignal> removal_;  ///< Until it has stopped.
};

}  // namespace mdpc::internal
