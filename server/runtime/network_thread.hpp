// Runs the connection manager on the real UDP socket and WebSockets, and carries messages between
// it and the rooms.
#pragma once

#include <functional>
#include <vector>

#include "server/http/streams.hpp"
#include "server/io/udp_socket.hpp"
#include "server/net/connection_manager.hpp"
#include "server/runtime/mailbox.hpp"
#include "server/runtime/room_manager.hpp"

namespace chicane {

/// Runs on the network thread, and so must not block.
using NetworkTask = std::function<void(ConnectionManager& connections, Instant now)>;

class NetworkThread {
 public:
  /// From here on, SIGINT, SIGTERM and SIGHUP end `run`. The registry and the metrics outlive it.
  NetworkThread(const RoomRegistry& rooms, const KeyPair& key, ConnectionPolicy policy,
                const HttpLimits& limits, Metrics& metrics);

  Result<Address> listen(const Address& address);

  /// Before `run`. Only `stop` then ends it.
  void ignore_stop_signals() { obeys_signals_ = false; }

  /// After `listen`. It returns when the rooms have closed, and their clients have been told.
  void run(RoomManager& rooms);

  // These are for any thread.
  void post(NetworkTask task);
  /// Does what a stop signal does.
  void stop();
  void send(std::vector<OutgoingMessage> messages);
  /// The upgrade's HTTP server outlives this.
  void adopt(Upgrade upgrade) { streams_.adopt(std::move(upgrade)); }

 private:
  StreamEvents stream_events();
  void take_turn(RoomManager& rooms);

  Metrics* metrics_;
  ConnectionManager connections_;
  Mailbox<NetworkTask> tasks_;
  EventLoop loop_;
  Streams streams_;
  std::unique_ptr<UdpSocket> socket_;
  bool obeys_signals_ = true;
  bool must_stop_ = false;
};

}  // namespace chicane
