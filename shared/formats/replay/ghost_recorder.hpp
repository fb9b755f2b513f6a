// Keeps the inputs of a time-trial run, so that any of its laps can become a ghost.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shared/formats/replay/chunk_builder.hpp"
#include "shared/formats/replay/records.hpp"
#include "shared/race/time_trial.hpp"

namespace chicane {

/// Every input from the spawn to the end of one lap. `seal_ghost` makes a file of it.
struct Ghost {
  Scene scene;
  GhostClaim claim;
  std::vector<Bytes> chunks;
};

/// It encodes as it goes, so that cutting a ghost from a long run never holds up a tick.
class GhostRecorder final : public RunRecorder {
 public:
  explicit GhostRecorder(Identity driver) : run_{.claim = {.driver = std::move(driver)}} {}

  void start(const Scene& scene, std::uint64_t spawn_seed) override {
    run_ = {.scene = scene, .claim = {.driver = run_.claim.driver, .spawn_seed = spawn_seed}};
    chunk_ = {};
  }

  void record(const Frame& frame, std::uint64_t hash) override {
    if (chunk_.size() == ghost_chunk_ticks) {
      run_.chunks.push_back(chunk_.encode());
      chunk_.clear();
    }
    chunk_.add(frame, hash);
  }

  void keep_best(const Lap& lap) override { best_ = cut(lap); }

  /// The ghost of a lap that the last recorded step ended. The run can go on.
  Ghost cut(const Lap& lap) const {
    Ghost ghost = run_;
    ghost.claim.lap = lap.number;
    ghost.claim.lap_us = lap.time_us;
    ghost.chunks.push_back(chunk_.encode());
    return ghost;
  }

  const std::optional<Ghost>& best() const { return best_; }

 private:
  Ghost run_;  // Its whole chunks.
  ChunkBuilder chunk_;
  std::optional<Ghost> best_;
};

}  // namespace chicane
