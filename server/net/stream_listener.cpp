#include "server/net/stream_listener.hpp"

namespace chicane {

void StreamListener::open(std::uint64_t stream, const Address& address,
                          std::string_view page_origin, Instant now) {
  std::optional<Refusal> objection = limiter_->objection_to_new(address);
  if (!objection && !limiter_->take_handshake(address, now)) {
    objection = Refusal::busy;
  }
  if (objection) {
    const message::Goodbye goodbye{
        *objection == Refusal::banned ? Farewell::banned : Farewell::busy,
        explain({.reason = *objection}).message};
    writes_.push_back({stream, encode_message(goodbye), true});
    return;
  }
  const PeerId peer = authenticator_->open(websocket_binding(page_origin), address, now);
  limiter_->enter(address);
  connections_[stream] = {peer, address};
  streams_[peer] = stream;
}

void StreamListener::receive(std::uint64_t stream, ByteView message) {
  if (const auto connection = connections_.find(stream); connection != connections_.end()) {
    authenticator_->receive(connection->second.peer, message);
  }
}

void StreamListener::close(std::uint64_t stream, bool broken) {
  if (const auto connection = connections_.extract(stream)) {
    const auto& [peer, address] = connection.mapped();
    limiter_->leave(address);
    streams_.erase(peer);
    authenticator_->close(peer,
                          {broken ? "the connection broke" : "it closed the connection", broken});
  }
}

void StreamListener::send(const OutgoingMessage& outgoing) {
  if (const auto stream = streams_.find(outgoing.peer); stream != streams_.end()) {
    writes_.push_back({stream->second, outgoing.message, outgoing.last});
  }
}

}  // namespace chicane
