// A room as the API shows it.
#pragma once

#include "server/registry/room_registry.hpp"
#include "shared/cli/output.hpp"

namespace chicane {

Json room_json(const RegisteredRoom& registered, const Viewer& viewer);
/// All that a stranger learns of a locked room.
Json locked_room_json(const std::string& name);
/// For the other servers' lists. It has no standings, and its drivers are in their order.
std::string room_summary(const RegisteredRoom& registered);

}  // namespace chicane
