#include "client/lockstep/websocket_client.hpp"

#include <algorithm>
#include <utility>

namespace chicane {
namespace {

/// A longer gap between updates means that the page was busy, not that the server was silent.
constexpr Instant longest_counted_gap = std::chrono::milliseconds(500);

bool expects_frames(LockstepClient& client, Instant now) {
  return client.is_in_heat() && client.heat().is_live() && !client.heat().is_held(now);
}

}  // namespace

WebSocketClient::WebSocketClient(JoinRequest request, std::string_view page_origin, Instant now)
    : lockstep_(std::move(request)), updated_at_(now) {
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

SocketAction WebSocketClient::update(Instant now) {
  // A page cannot see pings, so silence means something only while a message is due.
  if (!answered_ || expects_frames(lockstep_, now)) {
    silence_ += std::clamp(now - updated_at_, {}, longest_counted_gap);
  }
  updated_at_ = std::max(updated_at_, now);
  if (silence_ >= (answered_ ? silence_limit : connect_limit)) {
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
