// The lockstep client over a WebSocket. It does no I/O: it tells its owner when to close the socket
// and when to open another.
#pragma once

#include <cstdint>
#include <string_view>

#include "client/lockstep/lockstep_client.hpp"

namespace chicane {

/// `reopen` closes the socket too, if there is one.
enum class SocketAction : std::uint8_t { keep, close, reopen };

class WebSocketClient {
 public:
  /// The owner opens the first socket at once.
  WebSocketClient(JoinRequest request, std::string_view page_origin, Instant now);

  void receive(ByteView message, Instant now);
  /// The socket has closed, though the owner did not close it.
  void on_closed(Instant now);
  /// Call it after either of those, and several times a second.
  SocketAction update(Instant now);

  /// A frame or a heartbeat is overdue, but not yet by enough to give the socket up.
  bool is_stalled();
  LockstepClient& lockstep() { return lockstep_; }

 private:
  Instant allowed_silence() const;

  LockstepClient lockstep_;
  bool answered_ = false;  // On this socket.
  Instant silence_{};
  Instant updated_at_;
};

}  // namespace chicane
