#pragma once

#include <string>

#include "server/api/member_authenticator.hpp"

namespace chicane {

struct ServerInfo {
  std::string name;
  PublicKey key{};
  std::uint16_t udp_port = 0;
  std::string url;
};

/// /api/v1/server, /api/v1/rooms and /api/v1/content. The references outlive the router.
void add_room_routes(Router& router, const ServerInfo& server, const RoomRegistry& rooms,
                     MemberAuthenticator& members);

}  // namespace chicane
