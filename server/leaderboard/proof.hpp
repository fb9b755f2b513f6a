// From a ghost file to a lap that the store will take.
#pragma once

#include "server/database/entries.hpp"
#include "shared/formats/replay/seal.hpp"

namespace chicane {

/// Of the scene's first car. The ids are worked out from the content.
Board board_of(const Scene& scene);

BoardKey board_key(std::string track_id, std::string car_id, const WorldSettings& settings);

/// Since 1970.
Microseconds wall_time_us();

struct SealedGhost {
  Replay replay;
  Seal seal;
};

/// The checks that need no simulation: it is a whole ghost, and its signatures hold.
Result<SealedGhost> open_sealed_ghost(const Bytes& file);

/// Re-simulates the ghost, and trusts nothing in it.
Result<ProvedLap> prove_lap(Bytes file, Microseconds entered_us);

}  // namespace chicane
