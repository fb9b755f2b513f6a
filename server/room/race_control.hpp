// Race control's orders that go into a running session's frames. The room's chat announces each.
#pragma once

#include <string_view>

#include "server/room/room_state.hpp"

namespace chicane {

/// `driver` is a name, or a key in hex. The reason may be empty.
Status order_drive_through(RoomState& room, std::string_view driver, std::string_view reason);

/// A call takes over from the marshal's, so that only race control can end it.
Status set_safety_car(RoomState& room, bool is_out);

}  // namespace chicane
