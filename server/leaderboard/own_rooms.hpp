// The registry's rooms as the database needs to know them.
#pragma once

#include "server/database/enrolment.hpp"
#include "server/registry/room_registry.hpp"

namespace chicane {

LockClaims claims_of(const RoomList& list);

/// It works them out once for each snapshot of the registry, which outlives it.
Enrolment::Source follow_rooms(const RoomRegistry& rooms, Witness server, std::string server_id);

}  // namespace chicane
