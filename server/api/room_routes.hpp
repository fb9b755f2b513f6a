#pragma once

#include <string>

#include "server/access/member_check.hpp"
#include "server/host/rooms.hpp"

namespace chicane {

struct ServerCard {
  std::string name;
  PublicKey key{};
  std::uint16_t udp_port = 0;
  std::string url;
};

/// /api/v1/server, /api/v1/rooms and /api/v1/content. The references outlive the router.
void add_room_routes(Router& router, const ServerCard& server, const Rooms& rooms,
                     MemberCheck& members);

}  // namespace chicane
