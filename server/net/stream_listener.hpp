// The server's end of a transport that delivers whole messages in order, as a WebSocket does. It
// does no I/O.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "server/base/take_all.hpp"
#include "server/net/authenticator.hpp"
#include "server/net/connection_limiter.hpp"

namespace chicane {

struct StreamWrite {
  std::uint64_t stream = 0;
  SharedBytes message;
  bool last = false;  // The stream is to be closed after it.
};

class StreamListener {
 public:
  /// The references outlive the listener.
  StreamListener(ConnectionLimiter& limiter, Authenticator& authenticator)
      : limiter_(&limiter), authenticator_(&authenticator) {}

  /// `page_origin` is what a browser says, and has been checked. It is empty for other clients.
  void open(std::uint64_t stream, const Address& address, std::string_view page_origin,
            Instant now);
  // These ignore a stream or a peer that is not theirs.
  void receive(std::uint64_t stream, ByteView message);
  void close(std::uint64_t stream, bool broken);
  void send(const OutgoingMessage& outgoing);

  std::vector<StreamWrite> take_writes() { return take_all(writes_); }

 private:
  struct Connection {
    PeerId peer = 0;
    Address address;
  };

  ConnectionLimiter* limiter_;
  Authenticator* authenticator_;
  std::unordered_map<std::uint64_t, Connection> connections_;
  std::unordered_map<PeerId, std::uint64_t> streams_;
  std::vector<StreamWrite> writes_;
};

}  // namespace chicane
