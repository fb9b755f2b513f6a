#include "client/lockstep/websocket_client.hpp"

#include <algorithm>
#include <utility>

namespace chicane {
namespace {

/// A longer gap between updates means that the page was busy, not that the server was silent.
constexpr Instant longest_counted_gap = std::chrono::milliseconds(500);

constexpr Instant frames_overdue = std::chrono::seconds(1);
constexpr Instant heartbeat_overdue = 3 * heartbeat_period;

/// A page cannot see a WebSocket's pings.
JoinRequest with_heartbeat(JoinRequest request) {
  request.features.heartbeat = true;
  return request;
}

}  // namespace

WebSocketClient::WebSocketClient(JoinRequest request, std::string_view page_origin, Instant now)
    : lockstep_(with_heartbeat(std::move(request))), updated_at_(now) {
  lockstep_.bind(websocket_binding(page_origin));
}

void WebSocketClient::receive(ByteView message, Instant now) {
  answered_ = true;
  silence_ = {};
  updated_at_ = now;
  lockstep_.receive(message, now);
}

void WebSocketClient::on_closed(Instant now) {
  lockstep_.disconnect({Disconnect::Cause::lost, fail("the connection is lost")}, now);
}

bool WebSocketClient::is_stalled() {
  const bool expects_frames = lockstep_.is_in_heat() && lockstep_.heat().is_live() &&
                              !lockstep_.heat().is_held(updated_at_);
  return lockstep_.state() != ClientState::joining && !lockstep_.has_ended() &&
         silence_ >= (expects_frames ? frames_overdue : heartbeat_overdue);
}

Instant WebSocketClient::allowed_silence() const {
  if (!answered_) {
    return connect_limit;
  }
  // A page hears nothing of a message until all of it is there, and a track may be megabytes.
  return lockstep_.state() == ClientState::joining ? loading_limit : silence_limit;
}

SocketAction WebSocketClient::update(Instant now) {
  silence_ += std::clamp(now - updated_at_, {}, longest_counted_gap);
  updated_at_ = std::max(updated_at_, now);
  if (silence_ >= allowed_silence()) {
    on_closed(now);
  }
  if (lockstep_.start_reconnect(now)) {
    answered_ = false;
    silence_ = {};
    return SocketAction::reopen;
  }
  return lockstep_.wants_connection() ? SocketAction::keep : SocketAction::close;
}

}  // namespace chicane
