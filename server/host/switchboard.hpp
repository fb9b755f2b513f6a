// Runs the front on the real UDP socket and the HTTP server's WebSockets, and carries messages
// between it and the rooms.
#pragma once

#include <functional>
#include <vector>

#include "server/host/mailbox.hpp"
#include "server/host/rooms.hpp"
#include "server/http/http_server.hpp"
#include "server/net/front.hpp"
#include "shared/shell/network.hpp"

namespace chicane {

/// Runs on the switchboard's thread, and so must not block.
using FrontErrand = std::function<void(Front& front, Instant now)>;

class Switchboard {
 public:
  /// From here on, SIGINT, SIGTERM and SIGHUP end `run`. The metrics outlive the switchboard.
  Switchboard(const std::vector<RoomSettings>& rooms, const KeyPair& key, Policy policy,
              Metrics& metrics);

  Result<Address> listen(const Address& address);

  /// Until the rooms have closed, and their clients have been told.
  void run(Rooms& rooms, HttpServer& http);

  // These are for any thread.
  /// One that is not `urgent` may wait until just before the next tick.
  void send_errand(FrontErrand errand, bool urgent = true);
  PostSink post_sink();
  StreamEvents stream_events();

 private:
  void take_turn(Rooms& rooms, HttpServer& http);
  void wait_until(Instant deadline);

  Metrics* metrics_;
  bool has_stepped_room_;
  Front front_;
  Mailbox<FrontErrand> errands_;
  Network network_;
  Network::Socket socket_ = 0;
};

}  // namespace chicane
