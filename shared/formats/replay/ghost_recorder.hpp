// Keeps the inputs of a time-trial run, so that any of its laps can become a ghost.
#pragma once

#include <cstdint>
#include <vector>

#include "shared/formats/replay/chunk_builder.hpp"
#include "shared/formats/replay/records.hpp"
#include "shared/physics/world/world.hpp"
#include "shared/race/lap_timer.hpp"

namespace chicane {

/// Every input from the spawn to the end of one lap. `seal_ghost` makes a file of it.
struct Ghost {
  Scene scene;
  GhostClaim claim;
  std::vector<Bytes> chunks;
};

class GhostRecorder {
 public:
  /// For the world that `start_run` makes of this scene and seed.
  GhostRecorder(Scene scene, std::uint64_t spawn_seed, Identity driver);

  /// Call after every step, with its frame and `state_hash(state, last_hash)`, starting from 0.
  void record(const Frame& frame, std::uint64_t hash);

  /// The ghost of a lap that the last recorded step ended. The run can go on.
  Ghost cut(const Lap& lap) const;

 private:
  Ghost ghost_;
  ChunkBuilder chunk_;
};

}  // namespace chicane
