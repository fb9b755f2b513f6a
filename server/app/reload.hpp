#pragma once

#include <string>

#include "server/app/server_setup.hpp"
#include "server/league/league.hpp"
#include "server/on_demand/room_maker.hpp"
#include "server/runtime/room_manager.hpp"

namespace chicane {

/// Gives a running server the rooms, the championships and the offer of a fresh config, and says
/// what that changed. After an error nothing has changed.
Result<std::string> reload_rooms(const ServerSetup& running, const ServerConfig& fresh,
                                 League& league, RoomManager& rooms, RoomMaker& maker);

}  // namespace chicane
