#pragma once

#include <span>

#include "server/room/room_observer.hpp"
#include "server/room/room_settings.hpp"
#include "shared/cli/output.hpp"

namespace chicane {

/// The `standings` of live timing, and of the server's own output.
Json standings_json(std::span<const Placing> placings, const RoomSettings& room, SessionKind kind);

}  // namespace chicane
