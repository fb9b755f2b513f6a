// Who takes part in a session, and in what order.
#pragma once

#include <vector>

#include "server/room/membership.hpp"
#include "server/room/programme.hpp"
#include "shared/base/random.hpp"

namespace chicane {

/// In the car of its entry, if that names one.
Entrant entrant_of(const Programme& programme, PeerId peer, const Member& member);

/// Pole position first. Nothing depends on the order of arrival, so a seed repeats a stepped race.
std::vector<Entrant> line_up(const RoomSettings& settings, const Programme& programme,
                             const Membership& membership, Random& random);

}  // namespace chicane
