#include "keyring/agent/server.hpp"

#include "host/machine.hpp"
#include "host/socket_server.hpp"
#include "keyring/agent/service.hpp"

namespace mdpc::internal::agent {
namespace {

/// For a whole request, and again for the reply. It is less than a client waits, so one that is queued behind stalled
/// ones still gets its turn.
constexpr Connection::Seconds patience_with_client{3};

std::unique_ptr<SerialLine> open_port(const std::string& port) {
  return std::make_unique<SerialPort>(port, SerialPort::Clock::now() + Link::usual_patience);
}

}  // namespace

void serve(const Kernels& kernels, Descriptor listener) {
  SocketServer server{std::move(listener)};
  Service service{kernels, time_since_boot, open_port};
  const auto attend = [&](Connection& client) {
    if (!client.is_peer_own_user()) { return; }
    client.allow(patience_with_client);
    Message request = read_message(client);
    const Message reply = service.answer(std::move(request), client.has_proof_of_nearness());
    if (service.has_ended()) { server.stop(); }  // Whoever has made it forget then finds the socket gone.
    client.allow(patience_with_client);
    write_message(client, reply);
  };
  server.run(attend, [&] { return service.has_ended(); });
}

}  // namespace mdpc::internal::agent
