// What the relay writes, and which headers it passes on. It does no I/O.
#pragma once

#include <string>
#include <string_view>

#include "server/fleet/relay.hpp"

namespace chicane {

std::string relayed_request(const RelayTarget& target, const HttpRequest& request);
std::string relayed_handshake(const RelayTarget& target, const Upgrade& upgrade);

/// Unless it is about one hop alone, or this server adds its own.
void add_relayed_header(HttpResponse& response, std::string_view name, std::string_view value);

/// The whole of it, for a client that has asked for a WebSocket.
std::string handshake_answer(const HttpResponse& response);

HttpResponse relay_is_busy();

}  // namespace chicane
