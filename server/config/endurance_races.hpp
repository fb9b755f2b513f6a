// The endurance races that a room's settings give, checked before the server hosts them.
#pragma once

#include <string>
#include <vector>

#include "server/room/room_settings.hpp"

namespace chicane {

/// So that no session fails, hours later, for want of a pit lane or of fuel. It warns of a race
/// that the cars may not finish.
Status check_endurance(const RoomSettings& room);

/// A line for each track or round that is no sprint, of a room that passes `check_endurance`.
std::vector<std::string> describe_endurance(const RoomSettings& room);

}  // namespace chicane
