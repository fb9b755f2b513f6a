// The world and the rules that a room gives a practice, a qualifying or a race.
#pragma once

#include <span>

#include "server/lockstep/authority.hpp"
#include "server/room/room_settings.hpp"

namespace chicane {

bool takes_latecomers(const RoomSettings& settings, const RaceSettings& race);

/// The fixture is null outside a championship.
HeatSetup race_setup(const RoomSettings& settings, const Venue& venue, const RaceSettings& race,
                     std::span<const Entrant> starters, const Fixture* fixture);

}  // namespace chicane
