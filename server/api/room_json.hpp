// A room as the API shows it.
#pragma once

#include "server/database/directory_rows.hpp"
#include "server/registry/room_registry.hpp"
#include "shared/cli/output.hpp"

namespace chicane {

Json room_json(const RegisteredRoom& registered, const Viewer& viewer);
/// All that a stranger learns of a locked room.
Json locked_room_json(const std::string& name);
/// Adds where it is, unless it is as a stranger sees a locked room.
Json with_host(Json room, const DirectoryServer& server);
/// For the other servers' lists. It has no standings, and its drivers are in their order.
std::string room_summary(const RegisteredRoom& registered);

}  // namespace chicane
