// Who takes part in a session, and in what order.
#pragma once

#include <vector>

#include "server/room/membership.hpp"
#include "server/room/programme.hpp"
#include "shared/base/random.hpp"

namespace chicane {

Entrant entrant_of(PeerId peer, const Member& member);

/// Pole position first. Nothing depends on the order of arrival, so a seed repeats a stepped race.
std::vector<Entrant> line_up(const RoomSettings& settings, const Programme& programme,
                             const Membership& membership, Random& random);

/// A line for each car of the session, and for each driver who has none.
std::vector<RosterLine> roster_lines(const RoomSettings& settings, const Membership& membership,
                                     std::vector<RosterLine> of_session);

}  // namespace chicane
