#pragma once

#include "server/api/routes.hpp"

namespace chicane {

class RoomMaker;

struct NewRoomParts {
  RoomMaker& maker;
  const Leaderboard& leaderboard;
  ServerInfo server;
  std::string public_address;  // Empty if none was given.
};

/// The offer, a visitor's request for a room, and another server's.
void add_new_room_routes(Router& router, const NewRoomParts& parts);

}  // namespace chicane
