// Runs the connection manager on the real UDP socket and the HTTP server's WebSockets, and carries
// messages between it and the rooms.
#pragma once

#include <functional>
#include <vector>

#include "server/http/http_server.hpp"
#include "server/net/connection_manager.hpp"
#include "server/runtime/mailbox.hpp"
#include "server/runtime/room_manager.hpp"
#include "shared/io/network.hpp"

namespace chicane {

/// Runs on the network thread, and so must not block.
using NetworkTask = std::function<void(ConnectionManager& connections, Instant now)>;

class NetworkThread {
 public:
  /// From here on, SIGINT, SIGTERM and SIGHUP end `run`. The references outlive it.
  NetworkThread(const RoomRegistry& rooms, const KeyPair& key, ConnectionPolicy policy,
                Metrics& metrics);

  Result<Address> listen(const Address& address);

  /// Until the rooms have closed, and their clients have been told.
  void run(RoomManager& rooms, HttpServer& http);

  // These are for any thread.
  /// One that is not `urgent` may wait until just before the next tick.
  void post(NetworkTask task, bool urgent = true);
  void send(std::vector<OutgoingMessage> messages);
  StreamEvents stream_events();

 private:
  void take_turn(RoomManager& rooms, HttpServer& http);
  void wait_until(Instant deadline, const RoomManager& rooms);

  Metrics* metrics_;
  ConnectionManager connections_;
  Mailbox<NetworkTask> tasks_;
  Network network_;
  Network::Socket socket_ = 0;
};

}  // namespace chicane
